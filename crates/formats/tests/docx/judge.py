"""Judges Word files with code that shares nothing with the product.

usage: judge.py FOLDER

Each subfolder holds original.docx, redline.docx (changes pending) and accepted.docx (every change
accepted by the product), and for a comparison other.docx, the second input. Prints a line for each fault, and exits with 1 if there is any.
"""

import posixpath
import re
import sys
import xml.etree.ElementTree as ET
import zipfile
from collections import Counter
from pathlib import Path

import docx

ADDED, REMOVED = {"ins", "moveTo", "cellIns"}, {"del", "moveFrom", "cellDel"}
ORDER = {
    "pPr": "pStyle keepNext numPr pBdr shd tabs spacing ind jc outlineLvl rPr sectPr pPrChange",
    "rPr": "ins del moveFrom moveTo rStyle rFonts b bCs i iCs strike color sz highlight u vertAlign lang rPrChange",
    "trPr": "cantSplit ins del trPrChange",
    "tcPr": "tcW gridSpan vMerge tcBorders shd vAlign cellIns cellDel tcPrChange",
    "p": "pPr r",
    "r": "rPr t",
    "tr": "tblPrEx trPr tc",
    "tc": "tcPr p",
    "tbl": "tblPr tblGrid tr",
    "body": "p sectPr",
    "numbering": "abstractNum num numIdMacAtCleanup",
}
TARGETS = {
    "pStyle": "style",
    "rStyle": "style",
    "tblStyle": "style",
    "numId": "num",
    "footnoteReference": "footnote",
    "endnoteReference": "endnote",
    "commentReference": "comment",
    "commentRangeStart": "comment",
}
STORIES = {"document", "hdr", "ftr", "footnotes", "endnotes"}


def name(element):
    return element.tag.rpartition("}")[2]


def attribute(element, wanted):
    return next((value for key, value in element.attrib.items() if key.rpartition("}")[2] == wanted), None)


def parts(path):
    with zipfile.ZipFile(path) as archive:
        names = [entry for entry in archive.namelist() if not entry.endswith("/")]
        return {n: ET.fromstring(archive.read(n)) if n.endswith((".xml", ".rels")) else None for n in names}


def walk(element):
    """Every element, apart from the copies for older programs."""
    yield element
    for child in element:
        if name(child) != "Fallback":
            yield from walk(child)


def widest_row(table):
    def span(cell):
        spans = [e for properties in cell if name(properties) == "tcPr" for e in properties if name(e) == "gridSpan"]
        return int(attribute(spans[0], "val")) if spans else 1

    return max((sum(span(cell) for cell in row if name(cell) == "tc") for row in table if name(row) == "tr"), default=0)


def faults(path):
    package, found, ids = parts(path), Counter(), Counter()
    roots = [root for root in package.values() if root is not None]
    defined = {(name(e), attribute(e, "styleId") or attribute(e, "numId") or attribute(e, "id")) for r in roots for e in r}
    for part, root in package.items():
        if root is None or name(root) not in STORIES | {"numbering"}:
            continue
        folder, file = posixpath.split(part)
        links = {link.get("Id") for link in package.get(posixpath.join(folder, "_rels", f"{file}.rels"), ())}
        edges = Counter()
        for element in walk(root):
            kind, children = name(element), [name(child) for child in element]
            order = ORDER.get(kind, "").split()
            ranks = [order.index(child) for child in children if child in order]
            found[f"order in {kind}"] += ranks != sorted(ranks)
            blocks = [child for child in children if child in ("p", "tbl", "sdt", "customXml")]
            found[f"{kind} lacks a last paragraph"] += kind in ("tc", "hdr", "ftr", "footnote") and blocks[-1:] in ([], ["tbl"])
            found["empty table or row"] += kind in ("tbl", "tr") and not any(name(e) == "tc" for e in element.iter())
            if kind in ADDED | REMOVED:
                runs = [name(e) for run in element if name(run) == "r" for e in run]
                wrong = {"t", "instrText"} if kind == "del" else {"delText", "delInstrText"}
                found[f"wrong text in {kind}"] += bool(wrong & set(runs))
                found[f"link in {kind}"] += "hyperlink" in children
            if kind == "tbl" and not any(name(e) in ("cellIns", "cellDel") for e in element.iter()):
                found["row wider than its grid"] += widest_row(element) > len(next((e for e in element if name(e) == "tblGrid"), ()))
            for key, value in element.attrib.items():
                found[f"unknown relationship in {kind}"] += "/relationships}" in key and value not in links | {""}
            if attribute(element, "author") is not None:
                ids["revision", attribute(element, "id")] += 1
            if kind in ("bookmarkStart", "docPr", "footnoteReference", "endnoteReference", "commentReference"):
                ids[kind, attribute(element, "id")] += 1
            ids["paragraph", attribute(element, "paraId")] += 1
            ids["control", attribute(element, "val")] += kind == "id"
            if edge := re.fullmatch(r"(bookmark|\w+Range)(Start|End)", kind):
                edges[edge[1], attribute(element, "id")] += 1 if edge[2] == "Start" else -1
            if kind == "fldChar":
                edges["field", ""] += {"begin": 1, "end": -1}.get(attribute(element, "fldCharType"), 0)
            target = TARGETS.get(kind)
            key = attribute(element, "val") or attribute(element, "id")
            if target and key != "0" and (target, key) not in defined:
                found[f"undefined {target} {key}"] = 1
        found.update(f"unpaired {kind}" for (kind, _), balance in edges.items() if balance)
    found.update(f"repeated {kind} id" for (kind, key), count in ids.items() if key and count > 1)
    typed = {attribute(e, "PartName") for e in package["[Content_Types].xml"]}
    for part, root in package.items():
        found[f"untyped {part}"] += root is not None and name(root) in STORIES | {"styles", "numbering", "comments", "commentsEx"} and f"/{part}" not in typed
        for link in root if part.endswith(".rels") else ():
            target = posixpath.normpath(posixpath.join("/", posixpath.dirname(part), "..", link.get("Target")))
            found[f"missing {target}"] += link.get("TargetMode") != "External" and target[1:] not in package
    try:
        docx.Document(str(path))
    except Exception:
        found["python-docx cannot open it"] += 1
    return found


def paragraphs(path, dropped):
    """The paragraphs that have text, the body's first and in order, once the revisions named in `dropped` have gone."""

    def marked(element, *steps):
        holders = [element]
        for step in steps:
            holders = [child for holder in holders for child in holder if name(child) in step]
        return any(name(child) in dropped for holder in holders for child in holder)

    def text(element):
        kind = name(element)
        if kind in dropped | {"Fallback", "oMath"} or marked(element, ("trPr", "tcPr")):
            return ""
        if kind in ("footnoteReference", "endnoteReference"):
            referred.add((kind.removesuffix("Reference"), attribute(element, "id")))
        if kind in ("headerReference", "footerReference"):
            referred.add(("margin", attribute(element, "id")))
        if kind == "p" and marked(element, ("pPr",), ("rPr",)):
            return "".join(text(child) for child in element if name(child) != "pPr")
        if kind in ("footnote", "endnote") and (kind, attribute(element, "id")) not in referred:
            return ""
        inside = (element.text or "") if kind in ("t", "delText") else "".join(map(text, element))
        if kind == "p":
            return inside + "\0"
        return f"\0{inside}\0" if kind in ("tc", "txbxContent", "body", "footnote", "endnote") else inside

    package, referred = parts(path), set()
    main = next(link.get("Target") for link in package["_rels/.rels"] if link.get("Type").endswith("/officeDocument"))
    main = main.lstrip("/")
    lines = text(package[main]).split("\0")
    folder, file = posixpath.split(main)
    links = package.get(posixpath.join(folder, "_rels", f"{file}.rels"), ())
    wanted = (link.get("Target") for link in links if ("margin", link.get("Id")) in referred or link.get("Type").endswith("notes"))
    others = [package[part] for target in wanted if (part := posixpath.join("/", folder, target)[1:]) in package]
    lines += sorted("\0".join(map(text, others)).split("\0"))
    return [line for line in lines if line.strip()]


def judge(folder):
    original, redline, accepted = (folder / f"{stem}.docx" for stem in ("original", "redline", "accepted"))
    before = sum(map(faults, folder.glob("other*.docx")), faults(original))
    for path in (redline, accepted):
        yield from (f"{path.name}: {fault}" for fault, count in faults(path).items() if count and not before[fault])
    comparisons = {
        "accepting the redline": (paragraphs(accepted, REMOVED), paragraphs(redline, REMOVED)),
        "rejecting the redline": (paragraphs(original, ADDED), paragraphs(redline, ADDED)),
    }
    for what, (wanted, found) in comparisons.items():
        if wanted != found:
            yield f"{what} gives {next((pair for pair in zip(found + [''], wanted + ['']) if pair[0] != pair[1]))}"


if __name__ == "__main__":
    cases = sorted(folder for folder in Path(sys.argv[1]).iterdir() if folder.is_dir())
    lines = [f"{folder.name}: {fault}" for folder in cases for fault in judge(folder)]
    print(*lines, f"{len(cases)} cases, {len(lines)} faults", sep="\n")
    sys.exit(bool(lines) or not cases)

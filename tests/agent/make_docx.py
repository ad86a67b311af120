"""Makes a Word file from a text source, with python-docx: make_docx.py SOURCE OUTPUT.

One line is one paragraph or table row, and how it starts chooses its style. Typed numbers are
dropped: Word counts the clauses itself.
"""

import re
import sys
from pathlib import Path

from docx import Document
from docx.document import Document as WordDocument
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.text.paragraph import Paragraph

STYLES = {
    r"% ": "Title",
    r"# ": "Heading 1",
    r"## ": "Heading 2",
    r"### ": "Heading 3",
    r"\d+\. ": "Clause Heading",
    r"\d+\.\d+ ": "Clause",
    r"\([a-z]\) ": "Subclause",
    r"- ": "List Bullet",
    r"\d+\) ": "List Number",
    r"> ": "Quote",
    r"": "Normal",
}
CLAUSE_LEVELS = [
    ("Clause Heading", "Heading 1", "decimal", "%1."),
    ("Clause", "Normal", "decimal", "%1.%2"),
    ("Subclause", "Normal", "lowerLetter", "(%3)"),
]
CLAUSE_DEFINITION = 90


def add_clause_styles(document: WordDocument) -> None:
    numbering = document.part.numbering_part.element
    number = numbering.add_num(CLAUSE_DEFINITION).numId
    levels = ""
    for level, (name, base, form, label) in enumerate(CLAUSE_LEVELS):
        style = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style = document.styles[base]
        numbered = style.element.get_or_add_pPr().get_or_add_numPr()
        numbered.get_or_add_ilvl().val = level
        numbered.get_or_add_numId().val = number
        levels += (
            f'<w:lvl w:ilvl="{level}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
            f'<w:pStyle w:val="{style.style_id}"/><w:lvlText w:val="{label}"/>'
            f'<w:pPr><w:ind w:left="{720 * max(level, 1)}" w:hanging="720"/></w:pPr></w:lvl>'
        )
    definition = (
        f'<w:abstractNum {nsdecls("w")} w:abstractNumId="{CLAUSE_DEFINITION}">'
        f'<w:multiLevelType w:val="multilevel"/>{levels}</w:abstractNum>'
    )
    numbering.insert(0, parse_xml(definition))


def write(paragraph: Paragraph, text: str) -> None:
    for index, piece in enumerate(text.split("**")):
        if piece:
            paragraph.add_run(piece).bold = True if index % 2 else None


def add_table(document: WordDocument, lines: list[str]) -> None:
    rows = [line.strip("|").split("|") for line in lines]
    table = document.add_table(len(rows), len(rows[0]), "Table Grid")
    for row, texts in zip(table.rows, rows):
        for cell, text in zip(row.cells, texts):
            write(cell.paragraphs[0], text.strip())


def add_paragraph(document: WordDocument, line: str) -> None:
    start = next(start for start in STYLES if re.match(start, line))
    write(document.add_paragraph(style=STYLES[start]), re.sub(f"^{start}", "", line))


def main(source: str, output: str) -> None:
    document = Document()
    add_clause_styles(document)
    for group in Path(source).read_text(encoding="utf-8").strip().split("\n\n"):
        if group.startswith("|"):
            add_table(document, group.splitlines())
        else:
            for line in group.splitlines():
                add_paragraph(document, line)
    document.save(output)


if __name__ == "__main__":
    main(*sys.argv[1:])

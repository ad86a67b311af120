"""Runs inside the sandbox. Standard output carries the document back, so the script prints to standard error."""

import io
import os
import resource
import sys
import traceback
import zipfile

NO_PYTHON_DOCX = 3
SCRIPT_FAILED = 4
OUT_OF_MEMORY = 5
PATH = "/tmp/document.docx"


def saved(document: "docx.document.Document") -> bytes:
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def parts(package: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(package)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def run() -> bytes:
    """The document as the script left it, or nothing if it made no change."""
    given = read("/input/document.docx")
    with open(PATH, "wb") as file:
        file.write(given)
    document = docx.Document(PATH)
    untouched = parts(saved(document))
    names = {name: getattr(docx.shared, name) for name in ("Cm", "Emu", "Inches", "Mm", "Pt", "RGBColor")}
    names.update(__name__="__main__", docx=docx, Document=docx.Document, doc=document, document=document, path=PATH)
    try:
        exec(compile(read("/input/script.py"), "/input/script.py", "exec"), names)
    except SystemExit as ending:
        if ending.code:
            raise
    if "result" in names:
        print(names["result"])
    documents = [it for it in (names.get("doc"), document) if isinstance(it, docx.document.Document)]
    packages = [*map(saved, documents), *([read(PATH)] if read(PATH) != given else [])]
    return next((package for package in packages if parts(package) != untouched), b"")


memory = int(sys.argv[1])
resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
os.write(1, b"!")  # The sign that the sandbox is up.
output = os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)
try:
    import docx
except ImportError:
    sys.exit(NO_PYTHON_DOCX)
try:
    output.write(run())
    output.flush()
except MemoryError:
    sys.exit(OUT_OF_MEMORY)
except BaseException as error:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != "<string>"]
    print(*traceback.format_list(frames), *traceback.format_exception_only(type(error), error), sep="", end="")
    sys.exit(SCRIPT_FAILED)

"""Writes the list of scratch tables in sql/README.md, from the steps' own headers."""

import re
from pathlib import Path
from typing import NamedTuple

SQL = Path(__file__).parent.parent / "sql"
GUIDE = SQL / "README.md"
_HEADING = "## Scratch tables\n"
_HEADER = re.compile(
    r"Makes: (?P<makes>.*?)\.\s+A row is (?P<row>.*?)\.\s.*?-#\}\n(\{% macro (?P<macro>\w+))?", re.DOTALL
)
_INTRODUCTION = """
`make generated` writes this list from the steps' headers, and a test checks it against real tables. A column
such as `key_n` stands for `key_1`, `key_2` and so on. Some columns are there only with certain options. The
result tables are in the [reference](../docs/reference.md).

| step | a row is | columns |
|---|---|---|
"""


class Step(NamedTuple):
    row: str
    makes: str


def steps() -> dict[str, Step]:
    found = {}
    for path in sorted(SQL.rglob("*.sql")):
        file, text = "/".join(path.with_suffix("").parts[-2:]), path.read_text(encoding="utf-8")
        for header in _HEADER.finditer(text):
            # A file's own header comes first, and may be followed by a macro that only helps it.
            is_macro = header["macro"] and "-#}" in text[: header.start()]
            name = f"{file}.{header['macro']}" if is_macro else file
            found[name] = Step(*(" ".join(header[part].split()) for part in ("row", "makes")))
    return found


def guide() -> str:
    start = GUIDE.read_text(encoding="utf-8").partition(_HEADING)[0]
    rows = (f"| `{name}` | {step.row} | {step.makes} |\n" for name, step in steps().items())
    return start + _HEADING + _INTRODUCTION + "".join(rows)


if __name__ == "__main__":
    GUIDE.write_text(guide(), encoding="utf-8")

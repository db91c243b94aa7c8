"""Reads files in which a line is a basket, among them those of the FIMI, SPMF and cSPADE collections."""

import csv
import re
from contextlib import suppress
from itertools import chain, islice, takewhile
from pathlib import Path

from basketsql.declarations import FileOptions
from basketsql.errors import InputError
from basketsql.sources import naming
from basketsql.sources.files import sheets
from basketsql.sources.files.cells import TOTALS
from basketsql.sources.files.headers import NO_DELIMITER, NUMBER
from basketsql.sources.files.text import DELIMITERS, HEAD_ROWS, TextCopy, plain_copy
from basketsql.workspace import Row, Sql, Table, Workspace

_SPMF_NOTE = re.compile(r"(?m)^[@#%].*")
_NOTE_OR_BLANK = re.compile(r'[\s"]*(#|%|//|[,;|\s]*$)')
_LINE_OF_WORDS = re.compile(r"(?m)^[-\d.: \t]*+[^-\d.: \t\n].*")
_TITLE = re.compile(
    r"(?i)\b(report|export(ed)?|sales|baskets|transactions|orders|receipts|data(set)?|20\d\d)\b|:$|^```"
)
# A first line of one item that never comes again deserves a look: in a file this long, or if all others do.
_LINES_TO_DOUBT_A_TITLE = 20


def _separators(text: str) -> list[str]:
    unquoted = re.sub(r'"[^"]*"', "", text)
    return [
        each for each in DELIMITERS if each in unquoted and re.search(rf"\S *{re.escape(each)}", unquoted)
    ]


def _are_numbers(copy: TextCopy) -> bool:
    """Whether spaces stand between numbers, on all lines but SPMF's notes, a title and a footer."""
    worded: list[str] = []
    is_spaced, block = any(line.startswith("@ITEM=") for line in copy.head), ""
    for block in copy.blocks():
        text = _SPMF_NOTE.sub("", block)
        worded += (line[0].strip() for line in islice(_LINE_OF_WORDS.finditer(text), 3))
        if len(worded) > 2:
            return False
        is_spaced = is_spaced or bool(re.search(r"\d( +-?\d|\t-[12]\b)", _LINE_OF_WORDS.sub("", text)))
    ends = {"".join(copy.head).strip().partition("\n")[0].strip(), block.strip().rpartition("\n")[2].strip()}
    return is_spaced and set(worded) <= ends


def _are_sized(head: list[str]) -> bool:
    """Whether the third word of each line counts those after it, as in cSPADE's files."""
    lines = [line.split() for line in head if line.strip()]
    return len(lines) > 1 and all(words[2:3] == [str(len(words) - 3)] for words in lines)


def _delimiter(copy: TextCopy, format: str) -> str:
    if given := copy.delimiter or {"dat": " ", "tsv": "\t", "tab": "\t"}.get(format):
        return given
    if _are_numbers(copy) or _are_sized(copy.head):
        return " "
    found = _separators("".join(copy.head)) or next(filter(None, map(_separators, copy.blocks())), [])
    if len(found) > 1:
        listed = " and ".join(map(repr, found))
        raise InputError(f"it holds {listed}; say which one separates items with the option delimiter")
    unquoted = (re.sub(r'"[^"]*"', "", block) for block in ([] if found else copy.blocks()))
    for spaced in filter(None, (re.search(r"(?m)^.*\S +\S.*", block) for block in unquoted)):
        raise InputError(
            f"a line such as {spaced[0][:40]!r} could be one item or several; "
            f"give the option delimiter as space for several, or as , for one"
        )
    return found[0] if found else ","


def _with_plain_separators(copy: TextCopy, delimiter: str) -> Path:
    """A copy without quotes. DuckDB's own reader would need a column for each cell of the longest line."""
    target, cells = copy.path.with_name("cells"), [""]
    with (
        copy.path.open(encoding="utf-8", newline="\n") as text,
        target.open("w", encoding="utf-8", newline="\n") as plain,
        suppress(csv.Error),
    ):
        # An open quote would swallow the blank lines at the end, or make a cell too long for this reader.
        for cells in csv.reader(chain(text, "\n\n"), delimiter=delimiter, skipinitialspace=True):
            plain.write(NO_DELIMITER.join(cells).replace("\n", "\x1e") + "\n")
        if not cells:
            return target
    raise InputError("a quote is never closed")


class LineReader:
    """Gathers files into one table (line, item, visit): each line's items, and the visit of each."""

    def __init__(self, workspace: Workspace, options: FileOptions) -> None:
        self.lines: Table | None = None
        # (item, label), from SPMF's @ITEM lines.
        self.labels: Table | None = None
        self._workspace = workspace
        self._options = options
        # Whether the lines are cSPADE's, and so have a column customer. None until a file has shown it.
        self._has_sizes: bool | None = None

    def add(self, path: Path, format: str) -> None:
        workspace, options = self._workspace, self._options
        lines, head, are_words = self._split(path, format)
        first, last = 1 + bool(options.header), lines.rows - (options.skip_footer or 0)
        body = workspace.subquery("files/ranges.line_range", lines=lines, first=first, last=last)
        signs = self._signs(body, are_words=are_words)
        if signs.get("has_labels"):
            self.labels = workspace.extend(self.labels, "files/spmf_labels", lines=body)
        offset = self.lines.rows if self.lines else 0
        baskets = workspace.table(
            "files/line_baskets", lines=body, signs=signs, words=are_words, has_amounts=format == "basket"
        )
        workspace.drop(lines)
        if not self._has_sizes:
            self._refuse_odd_ends(baskets, head, are_words=are_words)
        if self.lines is None or not self.lines.rows:
            self.lines = baskets
        elif baskets.rows:
            workspace.extend(self.lines, "files/ranges.numbered_on", lines=baskets, offset=offset)
            workspace.drop(baskets)

    def _signs(self, lines: Sql, *, are_words: bool) -> Row:
        signs = self._workspace.row("files/line_signs", lines=lines, words=are_words)
        if signs["has_marks"] and signs["annotated"]:
            raise InputError(
                f"SPMF's times and utilities, such as {signs['annotated']!r}, are not read; remove them"
            )
        if signs["has_sizes"] and signs["unsized"]:
            raise InputError(
                f"its lines give a customer, a time, a size and that many items, as cSPADE's do, "
                f"except {signs['unsized'][:60]!r}; mend that line, or if it is a header, use skip"
            )
        if signs["lines"]:
            # One line alone proves nothing, but may agree with the files before it.
            signs["has_sizes"] = bool(signs["has_sizes"] or (self._has_sizes and not signs["unsized"]))
            if self._has_sizes not in (None, signs["has_sizes"]):
                raise InputError("only some of the files have cSPADE's lines: customer, time, size and items")
            self._has_sizes = signs["has_sizes"]
        return signs

    def _split(self, path: Path, format: str) -> tuple[Table, list[str], bool]:
        """The lines as lists, the first of them as written, and whether spaces separate them."""
        workspace, options = self._workspace, self._options
        if format == "workbook":
            with sheets.sheet_records(workspace, path, options) as (records, width):
                head = ["".join(row) for row in sheets.first_rows(workspace, records, options, HEAD_ROWS)]
                lines, delimiter = (
                    workspace.table("files/lines", records=records, width=width, words=False),
                    "",
                )
        else:
            with plain_copy(path, options, workspace.folder()) as copy:
                head, delimiter = copy.head, _delimiter(copy, format)
                text = copy.path if delimiter == " " else _with_plain_separators(copy, delimiter)
                lines = workspace.table("files/lines", path=str(text), words=delimiter == " ", width=None)
        return lines, head, delimiter == " "

    def _refuse_odd_ends(self, baskets: Table, head: list[str], *, are_words: bool) -> None:
        """A header, a title or a row of totals would count as a basket. Each is unlike all other lines."""
        if baskets.rows < 2:
            return
        options = self._options
        is_short = baskets.rows < _LINES_TO_DOUBT_A_TITLE
        ends = self._workspace.row("files/line_ends", lines=baskets, is_short=is_short)
        first, last = ends["first"], ends["last"]

        def stands_out(cells: list[str]) -> bool:
            return ends["others_are_numbers"] and not all(map(NUMBER.fullmatch, cells))

        between = " " if are_words else ", "
        if ends["comment"] and options.header is not False:
            top = len(list(takewhile(_NOTE_OR_BLANK.match, head)))
            remedy = f"leave it out with skip={top}" if ends["comment"] == first and top else "remove it"
            raise InputError(
                f"a line ({between.join(ends['comment'])[:60]}) looks like a comment; "
                f"{remedy}, or keep it with header=False (--no-header)"
            )
        if options.header is None and first:
            filled = [n for n, line in enumerate(head, 1) if line.strip(" \t\n,;|")] or [1]
            first_line = next((n for n in filled if not _NOTE_OR_BLANK.match(head[n - 1])), filled[0])
            quoted = f"line {first_line} ({between.join(first)[:60]})"
            remedy = f"leave it out with skip={first_line}, or keep it with header=False (--no-header)"
            if not ends["first_recurs"] and (
                naming.is_header(first) or (naming.is_counted(first) and not ends["others_are_numbers"])
            ):
                raise InputError(f"{quoted} looks like a header; use layout columns, or {remedy}")
            if stands_out(first) or (
                not ends["first_recurs"]
                and any(map(_TITLE.search, first))
                and not all(map(NUMBER.fullmatch, first))
            ):
                raise InputError(f"{quoted} looks like a title; {remedy}")
            if not ends["first_recurs"] and len(first) == 1 and (not is_short or ends["others_recur"]):
                self._workspace.warn(f"{quoted} is in no other line; if it is a title, {remedy}")
        is_total = last and re.match(rf"{TOTALS}($|[\s:].*\d)|```", last[0]) and not ends["last_recurs"]
        if options.skip_footer is None and (is_total or stands_out(last)):
            raise InputError(
                f"the last line ({', '.join(last)[:60]}) looks like totals or a footer; "
                f"leave it out with skip_footer=1, or keep it with skip_footer=0"
            )
        if ends["are_numbered"]:
            self._workspace.warn(
                "each line starts with its own number, which is read as an item; if that is an id, "
                "use layout columns with header=False (--no-header) and basket column1"
            )

"""Turns a file or glob into a source."""

import glob
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from basketsql.engines.duck import DuckDB
from basketsql.errors import InputError
from basketsql.options.common import FileOptions
from basketsql.sources.files import formats
from basketsql.sources.files.cells import CellReader
from basketsql.sources.files.text import plain_copy
from basketsql.sources.files.types import TypeJudge, Use
from basketsql.sources.source import Needs, Source
from basketsql.sqlgen.fragments import Sql
from basketsql.workspace import Table, Workspace

_UNUSED_OPTIONS = {
    "parquet": tuple(FileOptions.declarations()),
    "json": ("delimiter", "sheet", "skip_footer"),
    "workbook": ("delimiter", "encoding"),
}


@contextmanager
def _blaming(name: object) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        # The engine knows only our copy of the file.
        message = re.sub(r' in file "[^"]*basketsql-scratch-[^"]*"', "", str(error))
        raise InputError(f"{name}: {message}") from None


def read(workspace: Workspace, engine: DuckDB, name: str, options: FileOptions, needs: Needs) -> Source:
    paths, format = formats.matching(name)
    options.refuse(_UNUSED_OPTIONS.get(format, ("sheet",)), f"with {name}")
    if needs.lines and format in ("parquet", "json"):
        raise InputError(f"layout lines reads a text file or a workbook, and {name} is neither")
    if format == "parquet":
        return _parquet(workspace, paths, is_glob=not Path(name).expanduser().is_file())
    reader = CellReader(workspace, engine, options)
    if needs.lines:
        return Source(workspace, _lines(reader, paths, format), is_repeatable=True, is_lines=True)
    if empty := [path for path in paths if format != "workbook" and not path.stat().st_size]:
        workspace.warn(f"files that are empty: {len(empty):,}, such as {empty[0].name}")
        paths = [path for path in paths if path not in empty]
    if not paths:
        return _blank(workspace, needs)
    delimiter = None
    if format == "json":
        with _blaming(name):
            texts = _json(workspace, paths, options)
    else:
        texts, delimiter = _tables(reader, paths, format, needs)
    with _blaming(name):
        return _typed(TypeJudge(workspace, options, delimiter), texts, needs)


def _parquet(workspace: Workspace, paths: list[Path], *, is_glob: bool) -> Source:
    def source(partitions: bool) -> Source:
        # DuckDB would read s[1].parquet as a pattern.
        patterns = [glob.escape(str(path)) for path in paths]
        select = workspace.subquery("files/parquet", paths=patterns, partitions=partitions)
        return Source(workspace, Sql("{} AS source").fill(select), is_repeatable=False)

    plain = source(partitions=False)
    # A folder named store=5 adds that column, but must never overwrite one that the files hold.
    keys = {part.partition("=")[0].lower() for path in paths for part in path.parts if "=" in part}
    overwrites = keys & {column.name.lower() for column in plain.columns}
    return source(partitions=True) if is_glob and keys and not overwrites else plain


def _lines(reader: CellReader, paths: list[Path], format: str) -> Table:
    together = None
    for path in paths:
        with _blaming(path.name):
            lines = reader.lines(path, format)
        together = reader.workspace.extend(
            together,
            "files/numbered_lines",
            lines=lines,
            last=lines.rows - (reader.options.skip_footer or 0),
            offset=together.rows if together else 0,
        )
        reader.workspace.drop(lines)
    assert together is not None
    return together


def _json(workspace: Workspace, paths: list[Path], options: FileOptions) -> Table:
    with ExitStack() as stack:
        copies = [
            str(stack.enter_context(plain_copy(path, options, workspace.folder())).path) for path in paths
        ]
        guessed = workspace.columns(
            workspace.subquery("files/json", paths=copies, columns=None), blame="JSON"
        )
        return workspace.table("files/json", paths=copies, columns=guessed)


def _tables(reader: CellReader, paths: list[Path], format: str, needs: Needs) -> tuple[Table, str | None]:
    """The files' rows as trimmed text, matched by column name; and the separator."""
    workspace = reader.workspace
    wanted = needs.words(workspace.dialect)
    together = first = None
    for path in paths:
        with _blaming(path.name):
            cells = reader.sheet(path, wanted) if format == "workbook" else reader.delimited(path, wanted)
            first = first or cells
            places = {name.casefold(): place for place, name in enumerate(cells.names, 1)}
            if different := places.keys() ^ {name.casefold() for name in first.names}:
                raise InputError(f"its columns differ from those of {paths[0].name}: {min(different)!r}")
        columns = [
            (name, places[name.casefold()], needs.every_column or name.casefold() in wanted)
            for name in first.names
        ]
        together = workspace.extend(together, "files/named", body=cells.relation, columns=columns)
        workspace.drop(cells.table)
    assert together is not None and first is not None
    return together, first.delimiter


def _typed(judge: TypeJudge, texts: Table, needs: Needs) -> Source:
    workspace, dialect = judge.workspace, judge.workspace.dialect
    columns = workspace.columns(texts)
    names = {column.name.casefold() for column in columns}
    keys = needs.words(dialect, needs.keys)
    # A bare name only picks a column, where an expression computes with it.
    expressions = [each for each in (*needs.keys, *needs.segments) if each.casefold() not in names]
    computed = needs.words(dialect, [*needs.others, *expressions])
    uses: list[tuple[Use, set[str]]] = [
        ("computed", computed),
        ("segment", needs.words(dialect, needs.segments) - keys),
        ("attribute", names - keys if needs.every_column else set()),
    ]
    readings = dict.fromkeys((column.name for column in columns), "text")
    for column in columns:
        folded = column.name.casefold()
        use = next((use for use, named in uses if folded in named), None)
        if use and column.kind == "text":
            readings[column.name] = judge.reading(texts, column.name, use, is_key=folded in keys)
    typed_keys = [name for name, reading in readings.items() if reading != "text" and name.casefold() in keys]
    key_texts = {name: f"basketsql_text_{place}" for place, name in enumerate(typed_keys)}
    given = {"date_format": judge.options.date_format, "has_real_numbers": judge.delimiter is None}
    select = workspace.subquery("files/typed", texts=texts, readings=readings, key_texts=key_texts, **given)
    relation = Sql("{} AS source").fill(select)
    return Source(workspace, relation, is_repeatable=True, is_blank=not texts.rows, key_texts=key_texts)


def _blank(workspace: Workspace, needs: Needs) -> Source:
    """Stands for files of no bytes, with whatever columns the run asks for."""
    select = workspace.subquery("files/blank", names=sorted(needs.words(workspace.dialect)) or ["item"])
    return Source(workspace, Sql("{} AS source").fill(select), is_repeatable=True, is_blank=True)

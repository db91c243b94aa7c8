"""Turns a file or glob into a source."""

import glob
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from basketsql.declarations import FileOptions
from basketsql.errors import InputError
from basketsql.sources.files import formats, partitions
from basketsql.sources.files.cells import CellReader, Cells
from basketsql.sources.files.lines import LineReader
from basketsql.sources.files.partitions import Partition
from basketsql.sources.files.text import plain_copy
from basketsql.sources.files.types import TypeJudge, Use
from basketsql.sources.files.weka import read_arff
from basketsql.sources.needs import HEAD, Declared, Needs
from basketsql.sources.source import Source
from basketsql.workspace import Sql, Table, Workspace

_UNUSED_OPTIONS = {
    "parquet": tuple(FileOptions.declarations()),
    **dict.fromkeys(["json", "arff"], ("delimiter", "header", "sheet", "skip_footer")),
    "workbook": ("delimiter", "encoding"),
}


@contextmanager
def blaming(name: object) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        # The engine knows only our copy of the file.
        message = re.sub(r' in file "[^"]*basketsql-scratch-[^"]*"', "", str(error))
        raise InputError(f"{name}: {message}") from None


def _found(workspace: Workspace, name: str) -> tuple[list[Path], str, Sequence[Partition]]:
    workspace.local("reading a file")
    originals = {
        formats.unzipped(path, workspace.folder()) if formats.format_of(path) == "zip" else path: path
        for path in formats.matching(name)
    }
    paths, format = formats.of_one_format(name, list(originals))
    is_one_file = Path(name).expanduser().is_file()
    return paths, format, [] if is_one_file else partitions.of({path: originals[path] for path in paths})


def files_of(workspace: Workspace, name: str) -> tuple[list[Path], str]:
    """The files that a name stands for, unzipped, and their format."""
    return _found(workspace, name)[:2]


def read(workspace: Workspace, name: str, options: FileOptions, needs: Needs) -> Source:
    paths, format, keys = _found(workspace, name)
    options.refuse(_UNUSED_OPTIONS.get(format, ("sheet",)), f"with {name}")
    layout = needs.layout or {"dat": "lines", "arff": "attributes"}.get(format)
    if layout == "lines" and format in ("parquet", "arff"):
        raise InputError(f"layout lines reads a text file, a workbook or a list of lists, and {name} is none")
    if format == "parquet":
        return _parquet(workspace, paths, keys)
    if layout == "lines" and format != "json":
        return _lines(workspace, paths, format, options)
    if empty := [path for path in paths if format != "workbook" and not path.stat().st_size]:
        workspace.warn(f"files that are empty: {len(empty):,}, such as {empty[0].name}")
        paths = [path for path in paths if path not in empty]
    if not paths:
        return _blank(workspace, needs)
    words = needs.words(workspace.dialect)
    # Where every cell gives an item, a folder's name must not put one into each of its baskets.
    keys = [
        key
        for key in keys
        if key.name.casefold() in words
        or (layout not in ("columns", "onehot") and len(set(key.values.values())) > 1)
    ]
    if format == "json":
        with blaming(name):
            return _json(workspace, paths, keys, options, needs)
    reader = CellReader(workspace, options, layout, words, needs.keeps_empty_rows)
    texts, first = _tables(reader, paths, keys, format, needs)
    with blaming(name):
        return _typed(TypeJudge(workspace, options, first.delimiter), texts, needs, first.header.declared)


def _parquet(workspace: Workspace, paths: list[Path], keys: Sequence[Partition]) -> Source:
    # DuckDB would read s[1].parquet as a pattern.
    patterns = [glob.escape(str(path)) for path in paths]

    def source(added: Sequence[Partition] = (), completed: Sequence[object] = ()) -> Source:
        select = workspace.subquery("files/parquet", paths=patterns, added=added, completed=completed)
        return Source(workspace, Sql("{} AS source").fill(select), is_repeatable=False, is_file=True)

    opened = source()
    held = {column.name.casefold(): column for column in opened.columns}
    added, completed = [key for key in keys if key.name.casefold() not in held], []
    for key in keys:
        if column := held.get(key.name.casefold()):
            holders = workspace.rows("files/probes.parquet_holders", paths=patterns, name=column.name)
            if len(holders) < len(paths):
                completed.append((key, column, [row["file_name"] for row in holders]))
    opened = source(added, completed) if added or completed else opened
    written = [row["name"] for row in workspace.rows("files/probes.parquet_names", path=patterns[0])]
    opened.declare_names([*written, *(key.name for key in added)])
    return opened


def _lines(workspace: Workspace, paths: list[Path], format: str, options: FileOptions) -> Source:
    reader = LineReader(workspace, options)
    for path in paths:
        with blaming(path.name):
            reader.add(path, format)
    assert reader.lines is not None
    declared = Declared(labels=reader.labels)
    return Source(
        workspace, reader.lines, is_repeatable=True, is_file=True, layout="lines", declared=declared
    )


def _json(
    workspace: Workspace, paths: list[Path], keys: Sequence[Partition], options: FileOptions, needs: Needs
) -> Source:
    with ExitStack() as stack:
        copies = [stack.enter_context(plain_copy(path, options, workspace.folder())) for path in paths]
        names, start = (
            [str(copy.path) for copy in copies],
            re.sub(r"\s", "", next(copies[0].blocks(), "")[:1000]),
        )
        has_visits = needs.takes_visits and start.startswith("[[[")
        if re.match(r"\[\[(\[|\{)", start) and not has_visits:
            raise InputError("each basket must be an array of plain items, with no arrays or objects in it")
        if re.match(r"\[[^{\]]|\[\]\[", start):
            shape = {"is_one_array": start.startswith("[["), "has_visits": has_visits}
            lines = workspace.table("files/json_lists", paths=names, **shape)
            return Source(workspace, lines, is_repeatable=True, is_file=True, layout="lines")
        unread = workspace.subquery("files/json", paths=names, columns=None, from_path={})
        guessed = workspace.columns(unread, blame="JSON")
        held = {column.name.casefold() for column in guessed}
        added = [key for key in keys if key.name.casefold() not in held]
        files = (
            {"paths": [copy], "from_path": {key.name: key.values[path] for key in added}}
            for path, copy in zip(paths, names, strict=True)
        )
        texts = workspace.gather("files/json", files, columns=guessed)
    return _typed(TypeJudge(workspace, options, None), texts, needs, Declared())


def _tables(
    reader: CellReader, paths: list[Path], keys: Sequence[Partition], format: str, needs: Needs
) -> tuple[Table, Cells]:
    """The files' rows as trimmed text, matched by column name; and how the first file was written."""
    workspace = reader.workspace
    readers: dict[str, Callable[[Path], Cells]] = {
        "workbook": reader.sheet,
        "arff": partial(read_arff, reader),
    }
    together = first = None
    key_names = {key.name.casefold() for key in keys}
    for path in paths:
        with blaming(path.name):
            cells = readers.get(format, reader.delimited)(path)
            first = first or cells
            places = {name.casefold(): place for place, name in enumerate(cells.header.names, 1)}
            names = {name.casefold(): name for name in first.header.names}
            if different := (places.keys() ^ names.keys()) - key_names:
                raise InputError(f"its columns differ from those of {paths[0].name}: {min(different)!r}")
        has_types = cells.header.declared.has_types
        from_path = {key.name.casefold(): key.values[path] for key in keys}
        names = {**names, **{key.name.casefold(): key.name for key in keys}, **names}
        columns = [
            (
                name,
                places.get(folded),
                from_path.get(folded),
                has_types or needs.may_read(name, reader.wanted),
            )
            for folded, name in names.items()
        ]
        together = workspace.extend(
            together, "files/named", body=cells.relation, columns=columns, has_types=has_types, head=HEAD
        )
        workspace.drop(cells.table)
    assert together is not None and first is not None
    return together, first


def _typed(judge: TypeJudge, texts: Table, needs: Needs, declared: Declared) -> Source:
    workspace, dialect = judge.workspace, judge.workspace.dialect
    layout = needs.layout or ("attributes" if declared.has_types else None)
    columns = workspace.columns(texts)
    names = {column.name.casefold() for column in columns}
    keys = needs.words(dialect, needs.keys)
    # A bare name only picks a column, where an expression computes with it.
    expressions = [each for each in (*needs.keys, *needs.segments) if each.casefold() not in names]
    computed = needs.words(dialect, [*needs.others, *expressions])
    uses: list[tuple[Use, set[str]]] = [
        ("computed", computed),
        ("segment", needs.words(dialect, needs.segments) - keys),
        ("attribute", names - keys if layout in ("onehot", "attributes") else set()),
    ]
    readings = dict.fromkeys((column.name for column in columns), "text")
    for column in columns:
        folded, kind = column.name.casefold(), declared.kinds.get(column.name)
        use = next((use for use, named in uses if folded in named), None)
        if use and column.kind == "text" and (use == "computed" or kind not in ("category", "ignored")):
            readings[column.name] = judge.reading(
                texts, column.name, use, is_key=folded in keys, is_number=kind == "number"
            )
    # A key or an item keeps its text, though a predicate reads it as a date or a number.
    as_written = names if layout == "columns" else keys
    typed_keys = [
        name for name, reading in readings.items() if reading != "text" and name.casefold() in as_written
    ]
    key_texts = {name: f"basketsql_text_{place}" for place, name in enumerate(typed_keys)}
    given = {"date_format": judge.options.date_format, "has_real_numbers": judge.delimiter is None}
    select = workspace.subquery("files/typed", texts=texts, readings=readings, key_texts=key_texts, **given)
    return Source(
        workspace,
        Sql("{} AS source").fill(select),
        is_repeatable=True,
        is_file=True,
        is_blank=not texts.rows,
        layout="attributes" if declared.has_types else None,
        key_texts=key_texts,
        declared=declared,
    )


def _blank(workspace: Workspace, needs: Needs) -> Source:
    """Stands for files of no bytes, with whatever columns the run asks for."""
    select = workspace.subquery("files/ranges.blank", names=sorted({*needs.words(workspace.dialect), "item"}))
    return Source(workspace, Sql("{} AS source").fill(select), is_repeatable=True, is_blank=True)

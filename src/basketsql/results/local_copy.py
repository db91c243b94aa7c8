"""Brings result rows from a server into an in-memory DuckDB, which prints and exports them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from basketsql.engines import local_workspace
from basketsql.results.listing import Listing
from basketsql.workspace import Column, Server, Sql, Workspace

_JSON_TYPES = {"integer": "BIGINT", "float": "DOUBLE", "boolean": "BOOLEAN"}
_CHECKED_KINDS = ("decimal", "date", "timestamp")
_LISTS_OF_LISTS = ("sequence", "antecedent")
_BINARY_TYPES = ("bytea", "binary")


def _value(column: Column) -> Column:
    return _value(column.element) if column.element else column


def _local_type(column: Column, type: str) -> Sql:
    return Sql(f"{_local_type(column.element, type)}[]" if column.element else type)


def _exact_type(local: Workspace, rows: Sql, column: Column) -> str:
    """The type for a column that came as text. It stays text if that type would change a value."""
    value = _value(column)
    if value.kind == "decimal":
        needs = local.row("screens/probes.decimal_places", rows=rows, column=column)
        return f"DECIMAL(38, {needs['places']})" if needs["fits"] else "VARCHAR"
    if not local.row("screens/probes.times_fit", rows=rows, column=column)["fits"]:
        return "VARCHAR"
    return "TIMESTAMPTZ" if value.is_zoned else value.kind.upper()


def _copied(listing: Listing, local: Workspace) -> Listing:
    server, columns = listing.workspace.engine, listing.workspace.columns(listing.table)
    assert isinstance(server, Server)
    checked = [column for column in columns if _value(column).kind in _CHECKED_KINDS]
    binaries = [column for column in columns if _value(column).type in _BINARY_TYPES]
    select = listing.workspace.render(
        "screens/for_json",
        rows=listing.rows,
        columns=columns,
        as_text=checked + binaries,
        binaries=list(map(_value, binaries)),
    )
    path = local.folder() / local.name("rows")
    with path.open("w", encoding="utf-8", newline="\n") as lines:
        lines.writelines(f"{line}\n" for line in server.json_lines(select))
    types = {each.name: _local_type(each, _JSON_TYPES.get(_value(each).kind, "VARCHAR")) for each in columns}
    as_text = local.subquery("screens/copied", path=str(path), types=types, binaries=[])
    types |= {each.name: _local_type(each, _exact_type(local, as_text, each)) for each in checked}
    for each in columns:
        if each.name in _LISTS_OF_LISTS and each.type == listing.workspace.dialect.type_of_nested_lists:
            is_whole = local.row("screens/probes.holds_integers", rows=as_text, column=each)["fits"]
            types[each.name] = Sql("BIGINT[][]" if is_whole else "VARCHAR[][]")
    table = local.table("screens/copied", path=str(path), types=types, binaries=binaries)
    return replace(listing, workspace=local, table=table)


@contextmanager
def on_duckdb(listing: Listing, items: Listing | None = None) -> Iterator[tuple[Listing, Listing | None]]:
    if not isinstance(listing.workspace.engine, Server):
        yield listing, items
        return
    with local_workspace() as local:
        yield _copied(listing, local), items and _copied(items, local)

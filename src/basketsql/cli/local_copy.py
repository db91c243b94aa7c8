"""Brings result rows from a server into an in-memory DuckDB, which prints and exports them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from basketsql.engines import connect
from basketsql.engines.base import Column, Server
from basketsql.listing import Listing
from basketsql.options.common import EngineOptions
from basketsql.run import working_on
from basketsql.sqlgen.fragments import Sql
from basketsql.workspace import Workspace

_TYPES = {"integer": "BIGINT", "float": "DOUBLE", "boolean": "BOOLEAN", "date": "DATE"}


def _local_type(column: Column, type: str | None = None) -> Sql:
    type = type or _TYPES.get((column.element or column).kind, "VARCHAR")
    return Sql(f"{type}[]" if column.element else type)


def _copied(listing: Listing, local: Workspace) -> Listing:
    server, columns = listing.workspace.engine, listing.columns()
    assert isinstance(server, Server)
    decimals = [column for column in columns if (column.element or column).kind == "decimal"]
    select = listing.workspace.render(
        "output/decimals_as_text", rows=listing.rows, columns=columns, decimals=decimals
    )
    path = local.folder() / local.name("rows")
    with path.open("w", encoding="utf-8") as lines:
        lines.writelines(f"{line}\n" for line in server.json_lines(select))
    types = {column.name: _local_type(column) for column in columns}
    as_text = local.subquery("output/copied", path=str(path), types=types)
    for column in decimals:
        needs = local.row("output/decimal_places", rows=as_text, column=column)
        if needs["fits"]:
            types[column.name] = _local_type(column, f"DECIMAL(38, {needs['places']})")
    return replace(listing, workspace=local, table=local.table("output/copied", path=str(path), types=types))


@contextmanager
def on_duckdb(listing: Listing, items: Listing | None = None) -> Iterator[tuple[Listing, Listing | None]]:
    if not isinstance(listing.workspace.engine, Server):
        yield listing, items
        return
    with working_on(connect(None, EngineOptions())) as local:
        yield _copied(listing, local), items and _copied(items, local)
    local.engine.close()

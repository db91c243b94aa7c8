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


def _local_type(column: Column) -> str:
    if column.element:
        return _local_type(column.element) + "[]"
    if column.kind == "decimal":
        # An unsized NUMERIC is a sum of amounts.
        return column.type.upper().replace("NUMERIC", "DECIMAL") if "," in column.type else "DECIMAL(38, 10)"
    return _TYPES.get(column.kind, "VARCHAR")


def _copied(listing: Listing, local: Workspace) -> Listing:
    server = listing.workspace.engine
    assert isinstance(server, Server)
    path = local.folder() / local.name("rows")
    with path.open("w", encoding="utf-8") as lines:
        lines.writelines(f"{line}\n" for line in server.json_lines(listing.select))
    types: dict[str, Sql] = {column.name: Sql(_local_type(column)) for column in listing.columns()}
    return replace(listing, workspace=local, table=local.table("output/copied", path=str(path), types=types))


@contextmanager
def on_duckdb(listing: Listing, items: Listing | None = None) -> Iterator[tuple[Listing, Listing | None]]:
    if not isinstance(listing.workspace.engine, Server):
        yield listing, items
        return
    with working_on(connect(None, EngineOptions())) as local:
        yield _copied(listing, local), items and _copied(items, local)
    local.engine.close()

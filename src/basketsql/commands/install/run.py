"""Stores the macros in a DuckDB file."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from basketsql.commands.install.macros import MACROS
from basketsql.declarations import EngineOptions, OutputOptions
from basketsql.engines import connected
from basketsql.engines.duck.engine import duckdb_of
from basketsql.errors import InputError
from basketsql.publishing import MARK, is_ours


def install(db: Any) -> list[str]:
    """Store the table macros, such as pair_findings and goes_with, and return their names.

    db: A DuckDB file's path, or an open connection.
    """
    if db is None:
        raise InputError("install needs db: the DuckDB file to store the macros in")
    names = [macro.name for macro in MACROS]
    with connected(db, EngineOptions(), write=True) as workspace:
        duck = duckdb_of(workspace, "install")
        schema = duck.destination([])
        with duck.transaction():
            for stored in workspace.rows("install/pieces.stored_macros", schema=schema, names=names):
                is_imported = not stored["comment"] and stored["looks_ours"]
                if not (is_imported or is_ours(stored["comment"], stored["name"])):
                    raise InputError(
                        f"{stored['name']} exists and basketsql did not make it; drop or rename it first"
                    )
            for macro in MACROS:
                known = {"name": duck.dialect.identifier(*schema, macro.name), "forms": list(macro.forms())}
                duck.run_script(workspace.render("install/definition", comment=MARK, **known))
    workspace.close()
    return names


@contextmanager
def on_terminal(_: OutputOptions, settings: dict[str, Any]) -> Iterator[str]:
    yield f"installed {', '.join(install(settings.get('db')))}\n"

"""Stores the macros in a DuckDB file."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from basketsql.commands.install.macros import MACROS
from basketsql.declarations import EngineOptions, OutputOptions
from basketsql.engines import connected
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
        engine = workspace.local("install")
        schema = engine.destination([]).parts
        with engine.transaction():
            for stored in workspace.rows("install/pieces.stored_macros", schema=schema, names=names):
                is_imported = not stored["comment"] and stored["looks_ours"]
                if not (is_imported or is_ours(stored["comment"], stored["name"])):
                    raise InputError(
                        f"{stored['name']} exists and basketsql did not make it; drop or rename it first"
                    )
            for macro in MACROS:
                known = {"name": engine.dialect.identifier(*schema, macro.name), "forms": list(macro.forms())}
                engine.run_script(workspace.render("install/definition", comment=MARK, **known))
    workspace.close()
    return names


@contextmanager
def on_terminal(_: OutputOptions, settings: dict[str, Any]) -> Iterator[str]:
    yield f"installed {', '.join(install(settings.get('db')))}\n"

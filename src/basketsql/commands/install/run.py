"""Stores the macros in a DuckDB file."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from basketsql.commands.install.macros import to_any_length
from basketsql.declarations import EngineOptions, OutputOptions, Thresholds
from basketsql.engines import connected
from basketsql.engines.duck.engine import duckdb_of
from basketsql.errors import InputError
from basketsql.publishing import MARK, is_ours
from basketsql.workspace import Chain

_MACROS = {"frequent_itemsets": "itemsets", "association_rules": "rules"}


def install(db: Any) -> list[str]:
    """Store the table macros frequent_itemsets and association_rules, and return their names.

    db: A DuckDB file's path, or an open connection.
    """
    if db is None:
        raise InputError("install needs db: the DuckDB file to store the macros in")
    with connected(db, EngineOptions(), write=True) as workspace:
        duck = duckdb_of(workspace, "install")
        schema = duck.destination([])
        with duck.transaction():
            for stored in workspace.rows("install/pieces.stored_macros", schema=schema, names=_MACROS):
                # IMPORT DATABASE drops comments.
                is_imported = not stored["comment"] and stored["has_our_parameters"]
                if not (is_imported or is_ours(stored["comment"], stored["name"])):
                    raise InputError(
                        f"{stored['name']} exists and basketsql did not make it; drop or rename it first"
                    )
            for name, show in _MACROS.items():
                script = workspace.render(
                    "install/definition",
                    name=duck.dialect.identifier(*schema, name),
                    select=to_any_length(Chain(duck.dialect), show),
                    has_rules=show == "rules",
                    defaults=Thresholds(),
                    comment=MARK,
                )
                duck.run_script(script)
    workspace.close()
    return list(_MACROS)


@contextmanager
def on_terminal(_: OutputOptions, settings: dict[str, Any]) -> Iterator[str]:
    yield f"installed {' and '.join(install(settings.get('db')))}\n"

"""`install`: mining for analysts who have only SQL."""

from typing import Any

from basketsql.errors import InputError
from basketsql.options.common import EngineOptions, Thresholds
from basketsql.plain_sql.installed import to_any_length
from basketsql.runs.run import connected
from basketsql.sqlgen.chain import Chain
from basketsql.storage.ownership import MARK, is_ours

_MACROS = {"frequent_itemsets": "itemsets", "association_rules": "rules"}


def install(db: Any) -> list[str]:
    """Store the table macros frequent_itemsets and association_rules, and return their names.

    db: A DuckDB file's path, or an open connection.
    """
    if db is None:
        raise InputError("install needs db: the DuckDB file to store the macros in")
    with connected(db, EngineOptions(), write=True) as workspace:
        duck = workspace.duckdb("install")
        schema = duck.destination([])
        with duck.transaction():
            for stored in workspace.rows("installed/pieces.stored_macros", schema=schema, names=_MACROS):
                # IMPORT DATABASE drops comments.
                is_imported = not stored["comment"] and stored["has_our_parameters"]
                if not (is_imported or is_ours(stored["comment"], stored["name"])):
                    raise InputError(
                        f"{stored['name']} exists and basketsql did not make it; drop or rename it first"
                    )
            for name, show in _MACROS.items():
                script = workspace.render(
                    "installed/definition",
                    name=duck.dialect.identifier(*schema, name),
                    select=to_any_length(Chain(duck.dialect), show),
                    has_rules=show == "rules",
                    defaults=Thresholds(),
                    comment=MARK,
                )
                duck.run_script(script)
    workspace.close()
    return list(_MACROS)

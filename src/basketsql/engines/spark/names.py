"""What a name means on Spark."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from basketsql.engines.spark.session import Session
from basketsql.errors import InputError
from basketsql.workspace import SPARK, Stored

DIALECT = SPARK


def _current(session: Session) -> list[str]:
    # SHOW CURRENT NAMESPACE fails on Spark 4.0.0 once any frame is cached.
    catalogue, namespace = session.run("SELECT current_catalog(), current_schema()")[0]
    parts = re.findall(r"`((?:[^`]|``)*)`|([^.`]+)", namespace)
    return [catalogue, *(quoted.replace("``", "`") or bare for quoted, bare in parts)]


def _is_catalogue(session: Session, name: str) -> bool:
    # Only those that have been used are listed.
    if name.lower() == "spark_catalog" or session.setting(f"spark.sql.catalog.{name}"):
        return True
    return any(listed == name for (listed,) in session.run("SHOW CATALOGS"))


def in_full(session: Session, container: Sequence[str]) -> list[str]:
    """A name's prefix with its catalogue in front. As in Spark, a catalogue's name hides a schema's."""
    if container and _is_catalogue(session, container[0]):
        return list(container)
    current = _current(session)
    return [current[0], *container] if container else current


def exists(session: Session, schema: Sequence[str]) -> bool:
    with suppress(InputError), session.working():
        return len(schema) == 1 or bool(session.spark.catalog.databaseExists(DIALECT.identifier(*schema)))
    return False


def _stored(container: Sequence[str], table: Any) -> Stored:
    sql = DIALECT.identifier(*container, table.name)
    return Stored(table.name, sql, table.tableType in ("MANAGED", "EXTERNAL"), table.description)


def _is_global(session: Session, container: Sequence[str]) -> bool:
    return [part.lower() for part in container] == [
        session.setting("spark.sql.globalTempDatabase", "global_temp")
    ]


def stored(session: Session, container: Sequence[str]) -> list[Stored]:
    if _is_global(session, container):
        rows = session.run(f"SHOW TABLES IN {DIALECT.identifier('spark_catalog', *container)}")
        return [
            Stored(name, DIALECT.identifier(schema, name), False, None) for schema, name, _ in rows if schema
        ]
    schema = in_full(session, container)
    if not exists(session, schema):
        return []
    with session.working():
        tables = session.spark.catalog.listTables(DIALECT.identifier(*schema))
    temporary = [_stored([], each) for each in tables if each.isTemporary and not container]
    return temporary + [_stored(schema, each) for each in tables if not each.isTemporary]


def resolved(session: Session, parts: Sequence[str]) -> Stored | None:
    """What Spark itself reads under this name."""
    name = DIALECT.identifier(*parts)
    with suppress(InputError), session.working():
        if session.spark.catalog.tableExists(name):
            return _stored(parts[:-1], session.spark.catalog.getTable(name))
    return None


def table_names(session: Session, schema: Sequence[str]) -> dict[str, str]:
    """As they are spelled, by their lower case."""
    rows = session.run(f"SHOW TABLES IN {DIALECT.identifier(*schema)}") if exists(session, schema) else []
    return {name.lower(): name for _, name, is_temporary, *_ in rows if not is_temporary}


def existing(session: Session, schema: Sequence[str], names: Sequence[str]) -> dict[str, Stored]:
    """Those of these tables that exist. Unlike stored(), it opens no others."""
    spellings = table_names(session, schema)
    with session.working():
        return {
            name: _stored(schema, session.spark.catalog.getTable(DIALECT.identifier(*schema, spelling)))
            for name in names
            if (spelling := spellings.get(name.lower()))
        }


def destination(session: Session, container: Sequence[str], names: Sequence[str]) -> list[str]:
    schema = in_full(session, container)
    for name in (*container[len(container) == len(schema) :], *names):
        if not re.fullmatch(r"\w+", name, re.ASCII):
            raise InputError(f"into: a Spark table's name has only letters, digits and _, unlike {name!r}")
    if _is_global(session, container):
        raise InputError(f"into: {container[0]} holds only temporary views; name a schema")
    return schema

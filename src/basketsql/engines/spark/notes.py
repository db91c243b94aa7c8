"""Carries a Spark table's properties and grants over to its successor."""

from contextlib import suppress
from dataclasses import dataclass

from basketsql.engines.spark.names import DIALECT
from basketsql.engines.spark.session import Session
from basketsql.errors import Error, InputError
from basketsql.workspace import Sql

_REDACTED = "*********(redacted)"


def constant(text: str) -> str:
    """Text in quotes, for a comment or a property. These take no expression, but always read escapes."""
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("${", "\\u0024{") + "'"


def _properties(session: Session, table: Sql) -> dict[str, str]:
    return dict(session.run(f"SHOW TBLPROPERTIES {table}"))


def _grants(session: Session, table: Sql) -> set[tuple[str, str]]:
    """Who has which right on the table itself, and not through its schema."""
    # Spark's own catalogue has no grants, and refuses the statement.
    with suppress(Error):
        rows = session.run(f"SHOW GRANTS ON TABLE {table}")
        return {(who, right) for who, right, kind, *_ in rows if kind == "TABLE" and right != "OWN"}
    return set()


def _refuse_filters(session: Session, table: Sql) -> None:
    """Unity Catalog has these. A successor without them would show its readers everything."""
    headings = {heading for heading, *_ in session.run(f"DESCRIBE TABLE EXTENDED {table}")}
    if headings & {"Row Filter", "# Column Masks"}:
        raise InputError(
            f"into: {table} has a row filter or a column mask, which a new run would lose; "
            f"move it to a view, or choose another name"
        )


@dataclass(frozen=True)
class Notes:
    session: Session
    table: Sql
    properties: dict[str, str]

    @classmethod
    def on(cls, session: Session, table: Sql) -> "Notes":
        _refuse_filters(session, table)
        return cls(session, table, _properties(session, table))

    def check(self) -> None:
        for name, value in self.properties.items():
            if _REDACTED in value:
                raise InputError(
                    f"into: Spark hides the property {name} of {self.table}, so a new run would lose it; "
                    f"remove it, or choose another name"
                )

    def copy_to(self, successor: Sql) -> None:
        session = self.session
        # Those that a new table has already are the catalogue's own, such as its current snapshot.
        fresh = _properties(session, successor) if self.properties else {}
        pairs = [
            f"{constant(name)} = {constant(value)}"
            for name, value in self.properties.items()
            if name not in fresh
        ]
        if pairs:
            session.run(f"ALTER TABLE {successor} SET TBLPROPERTIES ({', '.join(pairs)})")
        if grants := _grants(session, self.table):
            for who, right in sorted(grants - _grants(session, successor)):
                session.run(f"GRANT {right} ON TABLE {successor} TO {DIALECT.identifier(who)}")

"""Carries a Spark table's properties, comments and grants over to its successor."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from basketsql.engines.spark.names import DIALECT
from basketsql.engines.spark.session import Session
from basketsql.errors import Error, InputError
from basketsql.workspace import Planned, Sql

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
    column_comments: dict[str, str]

    @classmethod
    def on(cls, session: Session, table: Sql) -> "Notes":
        with session.working():
            fields = session.spark.table(table).schema
        comments = {each.name: each.metadata["comment"] for each in fields if each.metadata.get("comment")}
        _refuse_filters(session, table)
        return cls(session, table, _properties(session, table), comments)

    def check(self, planned: Sequence[Planned]) -> None:
        for name in sorted(self.column_comments.keys() - {each.name for each in planned}):
            raise InputError(
                f"into: with these options the column {name} of {self.table} is dropped, and a comment "
                f"depends on it; remove that, or choose another name"
            )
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
        for name, comment in self.column_comments.items():
            column = DIALECT.identifier(name)
            session.run(f"ALTER TABLE {successor} ALTER COLUMN {column} COMMENT {constant(comment)}")
        if grants := _grants(session, self.table):
            for who, right in sorted(grants - _grants(session, successor)):
                session.run(f"GRANT {right} ON TABLE {successor} TO {DIALECT.identifier(who)}")

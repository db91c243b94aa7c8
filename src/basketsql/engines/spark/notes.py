"""Carries what a user has written on a Spark table, its properties and comments, over to its successor."""

from collections.abc import Sequence
from dataclasses import dataclass

from basketsql.engines.base import Planned
from basketsql.engines.spark.names import DIALECT
from basketsql.engines.spark.session import Session
from basketsql.errors import InputError
from basketsql.sqlgen.fragments import Sql

_REDACTED = "*********(redacted)"


def constant(text: str) -> str:
    """Text in quotes, for a comment or a property. These take no expression, but always read escapes."""
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("${", "\\u0024{") + "'"


def _properties(session: Session, table: Sql) -> dict[str, str]:
    return dict(session.run(f"SHOW TBLPROPERTIES {table}"))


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

"""Publishes on DuckDB. A table is made anew, unless a user has hung something on it."""

from collections.abc import Mapping, Sequence

from basketsql.engines.duck.catalogue import Catalogue
from basketsql.errors import InputError
from basketsql.workspace import DUCKDB, Appended, Comments, Engine, Planned, Sql


class Schema:
    def __init__(self, engine: Engine, catalogue: Catalogue, parts: Sequence[str]) -> None:
        self._engine, self._catalogue, self._parts, self._run = engine, catalogue, parts, catalogue.rows

    def _table(self, name: str) -> Sql:
        return DUCKDB.identifier(*self._parts, name)

    def check(self, replace: Mapping[str, Sequence[Planned]]) -> None:
        existing = {each.name.lower() for each in self._engine.stored(self._parts)}
        for name in filter(lambda name: name.lower() in existing, replace):
            for obstacle in self._catalogue.obstacles(self._parts, name):
                raise InputError(
                    f"into: {obstacle} depends on the rows of {name}, which each run replaces; "
                    f"drop it, or choose another name"
                )
            old, new = self._engine.describe(Sql(f"FROM {self._table(name)}")), replace[name]
            keeps_all = len(old) <= len(new) and all(
                a.name == b.name and b.type in (None, a.type) for a, b in zip(old, new, strict=False)
            )
            for attachment in [] if keeps_all else self._catalogue.attachments(self._parts, name):
                raise InputError(
                    f"into: this run gives {name} other columns, which would lose {attachment}; "
                    f"drop that, or choose another name"
                )

    def _widen(self, table: Sql, select: Sql) -> list[str]:
        """Adds the columns that the table lacks, and returns their names."""
        known = {column.name.lower() for column in self._engine.describe(Sql(f"FROM {table}"))}
        lacking = [column for column in self._engine.describe(select) if column.name.lower() not in known]
        for column in lacking:
            self._run(f"ALTER TABLE {table} ADD {DUCKDB.identifier(column.name)} {column.type}")
        return [column.name for column in lacking]

    def _comment(self, name: str, comments: Comments, *, is_new: bool) -> None:
        table, written = (
            self._table(name),
            {} if is_new else self._catalogue.column_comments(self._parts, name),
        )
        statements = [
            f"COMMENT ON COLUMN {table}.{DUCKDB.identifier(column)} IS {DUCKDB.literal(text)}"
            for column, text in comments.unlike(written).items()
        ]
        if is_new or getattr(self._engine.find([*self._parts, name]), "comment", "") != comments.table:
            statements.append(f"COMMENT ON TABLE {table} IS {DUCKDB.literal(comments.table)}")
        if statements:
            self._run(";\n".join(statements))

    def publish(
        self, replace: Mapping[str, Sql], append: Mapping[str, Appended], comments: Mapping[str, Comments]
    ) -> None:
        self._run(f"CREATE SCHEMA IF NOT EXISTS {DUCKDB.identifier(*self._parts)}")
        kept = dict(append)
        for name, select in replace.items():
            if self._catalogue.attachments(self._parts, name):
                kept[name] = Appended(select, outdated=Sql("true"))
            else:
                self._run(f"CREATE OR REPLACE TABLE {self._table(name)} AS\n{select}")
                self._comment(name, comments[name], is_new=True)
        for name, added in kept.items():
            table = self._table(name)
            self._run(f"CREATE TABLE IF NOT EXISTS {table} AS FROM (\n{added.select}\n) LIMIT 0")
            # A transaction cannot alter a table whose rows it has changed.
            gained = self._widen(table, added.select)
            self._comment(name, comments[name], is_new=False)
            if filling := added.filling(DUCKDB, gained):
                self._run(f"UPDATE {table} SET {filling}")
            if added.outdated:
                self._run(f"DELETE FROM {table} WHERE {added.outdated}")
            self._run(f"INSERT INTO {table} BY NAME\n{added.select}")

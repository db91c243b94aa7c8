"""Publishes on Spark."""

import uuid
from collections.abc import Mapping, Sequence

from basketsql.engines.by_renaming import ByRenaming
from basketsql.engines.spark import names as spark_names
from basketsql.engines.spark.names import DIALECT
from basketsql.engines.spark.notes import Notes, constant
from basketsql.engines.spark.session import Session
from basketsql.errors import Error, InputError
from basketsql.workspace import Comments, Engine, Planned, Sql, Stored

_UNTYPED_FORMATS = ("csv", "json", "text", "xml", "hive")


class SparkSchema(ByRenaming):
    trial_row = "SELECT array(1) AS items"

    def __init__(self, engine: Engine, session: Session, parts: Sequence[str]) -> None:
        super().__init__(engine, parts)
        self._session, self._is_rehearsed = session, False

    def run(self, statement: str) -> object:
        return self._session.run(statement)

    def exists(self) -> bool:
        return spark_names.exists(self._session, self.parts)

    def table_names(self) -> dict[str, str]:
        return spark_names.table_names(self._session, self.parts)

    def existing(self, names: Sequence[str]) -> dict[str, Stored]:
        return spark_names.existing(self._session, self.parts, names)

    def column_comments(self, name: str) -> dict[str, str]:
        with self._session.working():
            fields = self._session.spark.table(self.table(name)).schema
        return {each.name: each.metadata["comment"] for each in fields if each.metadata.get("comment")}

    def _create(self, name: str, select: str, comment: str) -> None:
        """In the session's format, unless that is text, which would not give every value back."""
        session = self._session
        is_text = session.setting("spark.sql.sources.default") in _UNTYPED_FORMATS
        is_hive = session.setting("spark.sql.legacy.createHiveTableByDefault") == "true"
        using = " USING parquet" if is_text or (is_hive and self.parts[0].lower() == "spark_catalog") else ""
        self.run(f"CREATE TABLE {self.table(name)}{using} COMMENT {constant(comment)} AS\n{select}")

    def create(self, name: str, select: str, comments: Comments) -> None:
        """By way of a view, since altering each column is a commit of its own in some formats."""
        if not comments.columns:
            self._create(name, select, comments.table)
            return
        view = f"basketsql_described_{uuid.uuid4().hex[:8]}"
        names = (each.name for each in self.engine.describe(Sql(select)))
        columns = (f"{DIALECT.identifier(each)} COMMENT {constant(comments.columns[each])}" for each in names)
        self.run(f"CREATE TEMPORARY VIEW {view} ({', '.join(columns)}) AS\n{select}")
        try:
            self._create(name, f"SELECT * FROM {view}", comments.table)
        finally:
            self.run(f"DROP VIEW IF EXISTS {view}")

    def insert(self, name: str, select: Sql) -> None:
        """A session may be set not to fill the columns that a user added."""
        table = self.table(name)
        with self._session.working():
            ours = self._session.spark.sql(select).columns
            fields = self._session.spark.table(table).schema
        empty = "".join(
            f", NULL AS {DIALECT.identifier(each.name)}"
            for each in fields
            if each.name not in ours and "CURRENT_DEFAULT" not in each.metadata
        )
        self.run(f"INSERT INTO {table} BY NAME SELECT *{empty} FROM (\n{select}\n) AS added")

    def finish(self, name: str, comments: Comments, before: Stored | None) -> None:
        table = self.table(name)
        for column, text in comments.unlike(self.column_comments(name)).items():
            self.run(
                f"ALTER TABLE {table} ALTER COLUMN {DIALECT.identifier(column)} COMMENT {constant(text)}"
            )
        if before:
            Notes.on(self._session, before.sql).copy_to(table)

    def rename(self, before: str, after: str) -> None:
        # The new name must not repeat the catalogue.
        renamed = DIALECT.identifier(*self.parts[1:], after)
        self.run(f"ALTER TABLE {self.table(before)} RENAME TO {renamed}")

    def drop(self, name: str) -> None:
        # Iceberg keeps a dropped table's files without PURGE, and some catalogues refuse it.
        try:
            self.run(f"DROP TABLE IF EXISTS {self.table(name)} PURGE")
        except Error:
            self.run(f"DROP TABLE IF EXISTS {self.table(name)}")

    def check(self, replace: Mapping[str, Sequence[Planned]], append: Sequence[str]) -> None:
        types = {column.type for planned in replace.values() for column in planned}
        setting = "spark.sql.parquet.outputTimestampType"
        if "timestamp_ltz" in types and self._session.setting(setting) == "timestamp_millis":
            raise InputError(f"into: with {setting} at TIMESTAMP_MILLIS, times would lose their microseconds")
        for table in self.existing(list(replace)).values():
            Notes.on(self._session, table.sql).check()
        if not self._is_rehearsed:
            self.rehearse()
            self._is_rehearsed = True

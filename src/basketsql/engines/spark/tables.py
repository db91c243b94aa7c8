"""Publishes on Spark. With no transactions, every table is built before any is switched in by renaming."""

import re
import uuid
from collections.abc import Mapping, Sequence
from contextlib import suppress

from basketsql.engines.spark import names as spark_names
from basketsql.engines.spark.names import DIALECT
from basketsql.engines.spark.notes import Notes, column_comments, constant
from basketsql.engines.spark.session import Session
from basketsql.errors import Error, InputError
from basketsql.workspace import Appended, Comments, Planned, Sql, Stored

_UNTYPED_FORMATS = ("csv", "json", "text", "xml", "hive")
# With our own name in it, since a user's backup may well end in _old_ and a date.
_SET_ASIDE = r"(.*)_old_basketsql_([0-9a-f]{8})"


def _is_runs(name: str) -> bool:
    return name.lower().endswith("_runs")


class Schema:
    def __init__(self, session: Session, parts: Sequence[str]) -> None:
        self._session = session
        self._parts = parts
        self._sql = DIALECT.identifier(*parts)

    def _table(self, name: str) -> Sql:
        return DIALECT.identifier(*self._parts, name)

    def _make(self) -> bool:
        """Whether the schema had to be made."""
        if is_missing := not spark_names.exists(self._session, self._parts):
            self._session.run(f"CREATE SCHEMA IF NOT EXISTS {self._sql}")
        return is_missing

    def _create(self, name: str, select: str, comment: str) -> None:
        """In the session's format, unless that is text, which would not give every value back."""
        session = self._session
        is_text = session.setting("spark.sql.sources.default") in _UNTYPED_FORMATS
        is_hive = session.setting("spark.sql.legacy.createHiveTableByDefault") == "true"
        using = " USING parquet" if is_text or (is_hive and self._parts[0].lower() == "spark_catalog") else ""
        session.run(f"CREATE TABLE {self._table(name)}{using} COMMENT {constant(comment)} AS\n{select}")

    def _rename(self, before: str, after: str) -> None:
        # The new name must not repeat the catalogue.
        renamed = DIALECT.identifier(*self._parts[1:], after)
        self._session.run(f"ALTER TABLE {self._table(before)} RENAME TO {renamed}")

    def _drop(self, name: str) -> None:
        # Iceberg keeps a dropped table's files without PURGE, and some catalogues refuse it.
        try:
            self._session.run(f"DROP TABLE IF EXISTS {self._table(name)} PURGE")
        except Error:
            self._session.run(f"DROP TABLE IF EXISTS {self._table(name)}")

    def rehearse(self) -> None:
        """Do with a tiny table what publishing will do, since no catalogue says what it supports."""
        trial = f"basketsql_trial_{uuid.uuid4().hex[:8]}"
        step, is_new = "create a table with a comment and a list", False
        try:
            is_new = self._make()
            self._create(trial, "SELECT array(1) AS items", "A trial.")
            step = "rename a table"
            self._rename(trial, f"{trial}_renamed")
            trial, step = f"{trial}_renamed", "drop a table"
            self._drop(trial)
        except BaseException as error:
            with suppress(Error):
                self._drop(trial)
            if not isinstance(error, Error):
                raise
            raise InputError(
                f"into: publishing must {step} in {'.'.join(self._parts)}, and cannot ({error}); "
                f"choose another catalogue or schema, or leave into out and save the result's DataFrames"
            ) from None
        finally:
            if is_new:
                with suppress(Error):
                    self._session.run(f"DROP SCHEMA {self._sql} RESTRICT")

    def check(self, replace: Mapping[str, Sequence[Planned]]) -> None:
        types = {column.type for planned in replace.values() for column in planned}
        setting = "spark.sql.parquet.outputTimestampType"
        if "timestamp_ltz" in types and self._session.setting(setting) == "timestamp_millis":
            raise InputError(f"into: with {setting} at TIMESTAMP_MILLIS, times would lose their microseconds")
        for table in spark_names.existing(self._session, self._parts, list(replace)).values():
            Notes.on(self._session, table.sql).check()

    def _append(self, table: Sql, select: Sql) -> None:
        """By name. A session may be set not to fill the columns that a user added."""
        with self._session.working():
            ours = self._session.spark.sql(select).columns
            fields = self._session.spark.table(table).schema
        empty = "".join(
            f", NULL AS {DIALECT.identifier(each.name)}"
            for each in fields
            if each.name not in ours and "CURRENT_DEFAULT" not in each.metadata
        )
        self._session.run(f"INSERT INTO {table} BY NAME SELECT *{empty} FROM (\n{select}\n) AS added")

    def _with(self, table: Sql, added: Appended) -> Sql:
        """A SELECT of a table's rows and the added ones, with the columns of both."""
        with self._session.working():
            old, new = self._session.spark.table(table).columns, self._session.spark.sql(added.select).columns
        names = [DIALECT.identifier(name) for name in dict.fromkeys([*old, *new])]
        of_old, of_new = (
            ", ".join(name if name in map(DIALECT.identifier, own) else f"NULL AS {name}" for name in names)
            for own in (old, new)
        )
        return Sql(
            f"SELECT {of_old} FROM {table} WHERE NOT coalesce({added.outdated or 'false'}, false) "
            f"UNION ALL SELECT {of_new} FROM (\n{added.select}\n) AS added"
        )

    def recover(self, names: Sequence[str]) -> None:
        """Put back the last whole result, if a driver was killed while it switched the tables."""
        there = spark_names.table_names(self._session, self._parts)
        aside = [found for name in there.values() if (found := re.fullmatch(_SET_ASIDE, name))]
        missing = [each for each in aside if each[1].lower() in set(map(str.lower, names)) - there.keys()]
        unfinished = {each[2] for each in missing if _is_runs(each[1])}
        returning = [each for each in aside if each in missing or each[2] in unfinished]
        for name, token in (each.groups() for each in returning):
            if name.lower() in there:
                # Not dropped, since someone may have put a table of their own under the free name.
                self._rename(name, f"{name}_new_basketsql_{token}")
        for each in sorted(returning, key=lambda each: _is_runs(each[1])):
            self._rename(each[0], each[1])

    def _create_described(self, name: str, select: Sql, comments: Comments) -> None:
        """By way of a view, since altering each column is a commit of its own in some formats."""
        with self._session.working():
            names = self._session.spark.sql(select).columns
        view = f"basketsql_described_{uuid.uuid4().hex[:8]}"
        columns = (f"{DIALECT.identifier(each)} COMMENT {constant(comments.columns[each])}" for each in names)
        self._session.run(f"CREATE TEMPORARY VIEW {view} ({', '.join(columns)}) AS\n{select}")
        try:
            self._create(name, f"SELECT * FROM {view}", comments.table)
        finally:
            self._session.run(f"DROP VIEW IF EXISTS {view}")

    def _build(self, name: str, rows: Sql | Appended, before: Stored | None, comments: Comments) -> None:
        session, table = self._session, self._table(name)
        if not isinstance(rows, Appended):
            self._create_described(name, rows, comments)
        elif before is None:
            self._create_described(name, rows.select, comments)
        elif _is_runs(before.name):
            with session.working():
                old = {each.lower() for each in session.spark.table(before.sql).columns}
            gained = (
                f", {value} AS {DIALECT.identifier(each)}"
                for each, value in rows.filled.items()
                if each not in old
            )
            self._create(name, f"SELECT *{''.join(gained)} FROM {before.sql}", comments.table)
            self._append(table, rows.select)
        else:
            self._create(name, self._with(before.sql, rows), comments.table)
        for column, text in comments.unlike(column_comments(session, table)).items():
            session.run(
                f"ALTER TABLE {table} ALTER COLUMN {DIALECT.identifier(column)} COMMENT {constant(text)}"
            )
        if before:
            Notes.on(self._session, before.sql).copy_to(self._table(name))

    def publish(
        self, replace: Mapping[str, Sql], append: Mapping[str, Appended], comments: Mapping[str, Comments]
    ) -> None:
        """All the old tables leave before any new one comes, so no reader meets the tables of two runs.

        NAME_runs leaves first and comes last. While it is away, the switch is unfinished.
        """
        token = uuid.uuid4().hex[:8]
        new, old = f"_new_basketsql_{token}", f"_old_basketsql_{token}"
        tables: dict[str, Sql | Appended] = {**replace, **append}
        names = sorted(tables, key=_is_runs)
        self._make()
        existing = spark_names.existing(self._session, self._parts, names)
        leaving = [(existing[name].name, existing[name].name + old) for name in names if name in existing]
        done = []
        try:
            for name in names:
                self._build(name + new, tables[name], existing.get(name), comments[name])
            for step in (*reversed(leaving), *((name + new, name) for name in names)):
                done.append(step)
                self._rename(*step)
        except BaseException:
            # If this fails too, NAME_runs is still away, and the next run carries on from here.
            with suppress(Error):
                # A rename that was interrupted may have happened all the same.
                if done and done[-1][0].lower() in spark_names.table_names(self._session, self._parts):
                    done.pop()
                for before, after in reversed(done):
                    self._rename(after, before)
                for name in names:
                    self._drop(name + new)
            raise
        for _, name in reversed(leaving):
            self._drop(name)

"""Publishes on Spark. With no transactions, every table is built before any is switched in by renaming."""

import re
import uuid
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress

from basketsql.engines.base import Appended, Planned
from basketsql.engines.spark import names as spark_names
from basketsql.engines.spark.names import DIALECT
from basketsql.engines.spark.notes import Notes, constant
from basketsql.engines.spark.session import Session
from basketsql.errors import Error, InputError
from basketsql.sqlgen.fragments import Sql

_UNTYPED_FORMATS = ("csv", "json", "text", "xml", "hive")
# With our own name in it, since a user's backup may well end in _old_ and a date.
_SET_ASIDE = r"(.*)_old_basketsql_[0-9a-f]{8}"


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
        for name, table in spark_names.existing(self._session, self._parts, list(replace)).items():
            Notes.on(self._session, table.sql).check(replace[name])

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
        """A driver that was killed between two renames has left a table under its _old_ name alone."""
        there = spark_names.table_names(self._session, self._parts)
        left = {found[1]: name for name in there if (found := re.fullmatch(_SET_ASIDE, name))}
        for name in names:
            if name.lower() in left.keys() - there.keys():
                self._rename(there[left[name.lower()]], name)

    def publish(
        self, replace: Mapping[str, Sql], append: Mapping[str, Appended], comments: Mapping[str, str]
    ) -> None:
        new, old = (f"_{state}_basketsql_{uuid.uuid4().hex[:8]}" for state in ("new", "old"))
        self._make()
        existing = spark_names.existing(self._session, self._parts, [*replace, *append])
        # An INSERT cannot be undone, so only the last table gets one. The others are built anew.
        appended = {name: existing[name] for name in list(append)[-1:] if name in existing}
        built = dict(replace)
        for name in append.keys() - appended.keys():
            built[name] = (
                self._with(existing[name].sql, append[name]) if name in existing else append[name].select
            )
        # If undoing fails too, last night's tables are left under their _old_ names.
        with ExitStack() as undo:
            for name, select in built.items():
                undo.callback(self._drop, name + new)
                self._create(name + new, select, comments[name])
                if name in existing:
                    Notes.on(self._session, existing[name].sql).copy_to(self._table(name + new))
            for name in built:
                steps = [(existing[name].name, name + old)] if name in existing else []
                for before, after in (*steps, (name + new, name)):
                    self._rename(before, after)
                    undo.callback(self._rename, after, before)
            for name, table in appended.items():
                self._append(table.sql, append[name].select)
            undo.pop_all()
        for name in built.keys() & existing.keys():
            self._drop(name + old)
        for name, table in appended.items():
            if (table.comment or "") != comments[name]:
                # Adding rows takes fewer rights than this.
                with suppress(Error):
                    self._session.run(f"COMMENT ON TABLE {table.sql} IS {constant(comments[name])}")

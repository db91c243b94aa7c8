"""Publishing where there are no transactions: every table is built before any is switched in by renaming."""

import re
import uuid
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress

from basketsql.errors import Error, InputError
from basketsql.workspace import Appended, Comments, Engine, Schema, Sql, Stored

# With our own name in it, since a user's backup may well end in _old_ and a date.
_SET_ASIDE = r"(.*)_old_basketsql_([0-9a-f]{8})"


def _is_runs(name: str) -> bool:
    return name.lower().endswith("_runs")


class ByRenaming(Schema):
    # A SELECT of one row with a list.
    trial_row: str

    def __init__(self, engine: Engine, parts: Sequence[str]) -> None:
        self.engine, self.parts, self._quoted = engine, parts, engine.dialect.identifier

    @abstractmethod
    def run(self, statement: str) -> object: ...

    @abstractmethod
    def exists(self) -> bool: ...

    @abstractmethod
    def table_names(self) -> dict[str, str]:
        """As they are spelled, by their lower case."""

    @abstractmethod
    def existing(self, names: Sequence[str]) -> dict[str, Stored]: ...

    @abstractmethod
    def create(self, name: str, select: str, comments: Comments) -> None:
        """With the table's comment, and with those of its columns if that costs nothing."""

    @abstractmethod
    def insert(self, name: str, select: Sql) -> None:
        """By name. The other columns get their defaults."""

    @abstractmethod
    def finish(self, name: str, comments: Comments, before: Stored | None) -> None:
        """Give a new table any comments that it lacks, and all that users have hung on the one before."""

    @abstractmethod
    def rename(self, before: str, after: str) -> None: ...

    @abstractmethod
    def drop(self, name: str) -> None: ...

    def table(self, name: str) -> Sql:
        return self._quoted(*self.parts, name)

    def _make(self) -> bool:
        """Whether the schema had to be made."""
        if is_missing := not self.exists():
            self.run(f"CREATE SCHEMA IF NOT EXISTS {self._quoted(*self.parts)}")
        return is_missing

    def _columns(self, select: str) -> list[Sql]:
        return [self._quoted(each.name) for each in self.engine.describe(Sql(select))]

    def rehearse(self) -> None:
        """Do with a tiny table what publishing will do, since no catalogue says what it supports."""
        trial = f"basketsql_trial_{uuid.uuid4().hex[:8]}"
        step, is_new = "create a table with a comment and a list", False
        try:
            is_new = self._make()
            self.create(trial, self.trial_row, Comments("A trial.", {}))
            step = "rename a table"
            self.rename(trial, f"{trial}_renamed")
            trial, step = f"{trial}_renamed", "drop a table"
            self.drop(trial)
        except BaseException as error:
            with suppress(Error):
                self.drop(trial)
            if not isinstance(error, Error):
                raise
            raise InputError(
                f"into: publishing must {step} in {'.'.join(self.parts)}, and cannot ({error}); "
                f"choose another catalogue or schema, or leave into out and save the result's tables"
            ) from None
        finally:
            if is_new:
                with suppress(Error):
                    self.run(f"DROP SCHEMA {self._quoted(*self.parts)} RESTRICT")

    def recover(self, names: Sequence[str]) -> None:
        """Put back the last whole result, if a driver was killed while it switched the tables."""
        there = self.table_names()
        aside = [found for name in there.values() if (found := re.fullmatch(_SET_ASIDE, name))]
        missing = [each for each in aside if each[1].lower() in set(map(str.lower, names)) - there.keys()]
        unfinished = {each[2] for each in missing if _is_runs(each[1])}
        returning = [each for each in aside if each in missing or each[2] in unfinished]
        for name, token in (each.groups() for each in returning):
            if name.lower() in there:
                # Not dropped, since someone may have put a table of their own under the free name.
                self.rename(name, f"{name}_new_basketsql_{token}")
        for each in sorted(returning, key=lambda each: _is_runs(each[1])):
            self.rename(each[0], each[1])

    def _with(self, table: Sql, added: Appended) -> str:
        """A SELECT of a table's rows and the added ones, with the columns of both."""
        old, new = self._columns(f"SELECT * FROM {table}"), self._columns(added.select)
        of_old, of_new = (
            ", ".join(name if name in own else f"NULL AS {name}" for name in dict.fromkeys([*old, *new]))
            for own in (old, new)
        )
        return (
            f"SELECT {of_old} FROM {table} WHERE NOT coalesce({added.outdated or 'false'}, false) "
            f"UNION ALL SELECT {of_new} FROM (\n{added.select}\n) AS added"
        )

    def _build(self, name: str, rows: Sql | Appended, before: Stored | None, comments: Comments) -> None:
        # A copy brings its columns' comments along.
        of_table = Comments(comments.table, {})
        if not isinstance(rows, Appended):
            self.create(name, rows, comments)
        elif before is None:
            self.create(name, rows.select, comments)
        elif _is_runs(before.name):
            old = {each.lower() for each in self._columns(f"SELECT * FROM {before.sql}")}
            filled = {self._quoted(each): value for each, value in rows.filled.items()}
            gained = "".join(f", {value} AS {each}" for each, value in filled.items() if each not in old)
            self.create(name, f"SELECT *{gained} FROM {before.sql}", of_table)
            self.insert(name, rows.select)
        else:
            self.create(name, self._with(before.sql, rows), of_table)
        self.finish(name, comments, before)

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
        existing = self.existing(names)
        leaving = [(existing[name].name, existing[name].name + old) for name in names if name in existing]
        done = []
        try:
            for name in names:
                self._build(name + new, tables[name], existing.get(name), comments[name])
            for step in (*reversed(leaving), *((name + new, name) for name in names)):
                done.append(step)
                self.rename(*step)
        except BaseException:
            # If this fails too, NAME_runs is still away, and the next run carries on from here.
            with suppress(Error):
                # A rename that was interrupted may have happened all the same.
                if done and done[-1][0].lower() in self.table_names():
                    done.pop()
                for before, after in reversed(done):
                    self.rename(after, before)
                for name in names:
                    self.drop(name + new)
            raise
        for _, name in reversed(leaving):
            self.drop(name)

"""Publishing where a transaction can change tables: each is refilled, so what hangs on it stays."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence

from basketsql.workspace import Appended, Comments, Engine, Planned, Schema, Sql, Stored, named


class InPlace(Schema):
    def __init__(self, engine: Engine, parts: Sequence[str]) -> None:
        self.engine, self.parts, self._quoted = engine, parts, engine.dialect.identifier

    @abstractmethod
    def run(self, statement: str) -> object: ...

    def make(self) -> None:
        self.run(f"CREATE SCHEMA IF NOT EXISTS {self._quoted(*self.parts)}")

    @abstractmethod
    def create(self, table: Sql, select: Sql) -> None:
        """It replaces any table that may_remake() allows."""

    def may_remake(self, name: str) -> bool:
        """Whether nothing would be lost by making this table anew, and that is faster."""
        return False

    def is_owner(self, table: Sql) -> bool:
        return True

    def empty(self, table: Sql) -> None:
        self.run(f"DELETE FROM {table}")

    def types(self, table: Sql) -> dict[str, str]:
        return {each.name: each.type for each in self.engine.describe(Sql(f"SELECT * FROM {table}"))}

    def declared(self, column: Planned) -> str:
        """What follows the name of a new column."""
        return str(column.type)

    def changes(self, table: Sql, new: Sequence[Planned]) -> tuple[list[str], Sequence[Planned]]:
        """The columns to drop and to add. They can be added only at the end, so some may have to move."""
        old = self.types(table)
        unchanged = {each.name for each in new if each.name in old and each.type in (None, old[each.name])}
        staying = [name for name in old if name in unchanged]
        same = next((n for n, name in enumerate(staying) if name != new[n].name), len(staying))
        return [name for name in old if name not in staying[:same]], new[same:]

    def publish(
        self, replace: Mapping[str, Sql], append: Mapping[str, Appended], comments: Mapping[str, Comments]
    ) -> None:
        self.make()
        existing = self.engine.stored(self.parts)
        for name, rows in ({name: Appended(each) for name, each in replace.items()} | dict(append)).items():
            old = named(existing, name)
            if old and not (name in replace and self.may_remake(name)):
                self._write(old, rows, comments[name], is_replaced=name in replace)
            else:
                table = self._quoted(*self.parts, name)
                self.create(table, rows.select)
                self._comment(table, comments[name], None)

    def _write(self, old: Stored, rows: Appended, comments: Comments, *, is_replaced: bool) -> None:
        table, new = old.sql, [Planned(each.name, each.type) for each in self.engine.describe(rows.select)]
        if is_replaced:
            dropped, added = self.changes(table, new)
        else:
            spelled = str if self.engine.dialect.folds_bare_names else str.lower
            known = set(map(spelled, self.types(table)))
            dropped, added = [], [each for each in new if spelled(each.name) not in known]
        # Not every transaction can alter a table whose rows it has changed.
        for name in dropped:
            self.run(f"ALTER TABLE {table} DROP COLUMN {self._quoted(name)}")
        for column in added:
            self.run(f"ALTER TABLE {table} ADD COLUMN {self._quoted(column.name)} {self.declared(column)}")
        self._comment(table, comments, old)
        if filling := rows.filling(self.engine.dialect, [each.name for each in added]):
            self.run(f"UPDATE {table} SET {filling}")
        if is_replaced:
            self.empty(table)
        elif rows.outdated:
            self.run(f"DELETE FROM {table} WHERE {rows.outdated}")
        self.run(f"INSERT INTO {table} ({', '.join(self._quoted(each.name) for each in new)})\n{rows.select}")

    def _comment(self, table: Sql, comments: Comments, old: Stored | None) -> None:
        if not self.is_owner(table):
            return
        unlike = comments.unlike(self.column_comments(old.name) if old else {})
        texts = {f"COLUMN {table}.{self._quoted(name)}": text for name, text in unlike.items()}
        if not old or old.comment != comments.table:
            texts[f"TABLE {table}"] = comments.table
        if texts:
            literal = self.engine.dialect.literal
            self.run(";\n".join(f"COMMENT ON {what} IS {literal(text)}" for what, text in texts.items()))

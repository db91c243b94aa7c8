"""Publishes on DuckDB. A table is made anew, unless a user has hung something on it."""

from collections.abc import Mapping, Sequence

from basketsql.engines.duck.catalogue import Catalogue
from basketsql.engines.in_place import InPlace
from basketsql.errors import InputError
from basketsql.workspace import Engine, Planned, Sql, named


class DuckSchema(InPlace):
    def __init__(self, engine: Engine, catalogue: Catalogue, parts: Sequence[str]) -> None:
        super().__init__(engine, parts)
        self._catalogue = catalogue

    def run(self, statement: str) -> object:
        return self._catalogue.rows(statement)

    def create(self, table: Sql, select: Sql) -> None:
        self.run(f"CREATE OR REPLACE TABLE {table} AS\n{select}")

    def may_remake(self, name: str) -> bool:
        return not self._catalogue.attachments(self.parts, name)

    def column_comments(self, name: str) -> dict[str, str]:
        return self._catalogue.column_comments(self.parts, name)

    def check(self, replace: Mapping[str, Sequence[Planned]], append: Sequence[str]) -> None:
        existing = self.engine.stored(self.parts)
        for name, planned in replace.items():
            if not (table := named(existing, name)):
                continue
            for obstacle in self._catalogue.obstacles(self.parts, name):
                raise InputError(
                    f"into: {obstacle} depends on the rows of {name}, which each run replaces; "
                    f"drop it, or choose another name"
                )
            dropped, _ = self.changes(table.sql, planned)
            for attachment in self._catalogue.attachments(self.parts, name) if dropped else []:
                raise InputError(
                    f"into: this run gives {name} other columns, which would lose {attachment}; "
                    f"drop that, or choose another name"
                )

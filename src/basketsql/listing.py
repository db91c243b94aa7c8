"""A result table, in an order: what gets shown, exported and published."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from basketsql.engines.base import Column
from basketsql.errors import InputError, nearest
from basketsql.options.output import split_direction
from basketsql.sqlgen.fragments import Sql
from basketsql.workspace import Table, Workspace


@dataclass(frozen=True)
class Listing:
    workspace: Workspace
    table: Table
    # Columns or our own Sql, and whether each descends.
    # Together they are unique, so ties break the same way every run.
    order: Sequence[tuple[str, bool]]
    segment_names: Sequence[str] = ()
    limit: int | None = None
    # Only the first rule of each itemset.
    is_thinned: bool = False

    @property
    def select(self) -> Sql:
        quote = self.workspace.dialect.identifier
        order = [(key if isinstance(key, Sql) else quote(key), descends) for key, descends in self.order]
        one_for_each = self.segment_names if self.is_thinned else None
        return self.workspace.render(
            "output/listed", table=self.table, order=order, limit=self.limit, one_for_each=one_for_each
        )

    @property
    def rows(self) -> Sql:
        return Sql("(\n{}\n)").fill(self.select)

    def columns(self) -> list[Column]:
        return self.workspace.columns(self.table)

    def ordered_by(self, wanted: str) -> "Listing":
        """Numbers descend and the rest ascend, unless the name is followed by asc or desc."""
        name, direction = split_direction(wanted)
        columns = {column.name.lower(): column for column in self.columns()}
        if name.lower() not in columns:
            raise InputError(f"order_by: there is no column {name!r}{nearest(name, columns)}")
        column = columns[name.lower()]
        descends = direction == "desc" if direction else column.is_number
        return replace(self, order=[(column.name, descends), *self.order])


def best_first(
    workspace: Workspace,
    table: Table,
    best: Sequence[str],
    ties: Sequence[str],
    segment_names: Sequence[str] = (),
) -> Listing:
    order = [*((name, True) for name in best), *((name, False) for name in (*segment_names, *ties))]
    return Listing(workspace, table, order, segment_names)

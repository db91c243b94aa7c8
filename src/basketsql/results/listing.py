"""A result table, in an order: what gets shown, exported and published."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from basketsql.declarations import ResultTable, split_direction
from basketsql.workspace import Column, Dialect, Sql, Table, Workspace

# Columns, and whether each descends. Together they are unique, so ties break the same way every run.
Order = Sequence[tuple[str, bool]]
# Rows may be sorted by this column, which users never see.
STRONGEST = ("basketsql_strength", True)
CLASSES = ("class", "actual", "prediction")


def usual_order(kind: ResultTable, segment_names: Sequence[str] = ()) -> Order:
    best = (key[1:] for key in kind.order.split() if key.startswith("-"))
    ties = (*segment_names, *(key for key in kind.order.split() if not key.startswith("-")))
    return [*((Sql(key) if "(" in key else key, True) for key in best), *((key, False) for key in ties)]


def order_keys(dialect: Dialect, order: Order) -> list[tuple[Sql, bool]]:
    return [(key if isinstance(key, Sql) else dialect.identifier(key), descends) for key, descends in order]


@dataclass(frozen=True)
class Listing:
    workspace: Workspace
    table: Sql
    order: Order
    segment_names: Sequence[str] = ()
    kind: ResultTable | None = None
    limit: int | None = None
    # Only the first rule of each itemset.
    is_thinned: bool = False

    @classmethod
    def of(
        cls, workspace: Workspace, kind: ResultTable, table: Sql, segment_names: Sequence[str] = ()
    ) -> "Listing":
        return cls(workspace, table, usual_order(kind, segment_names), segment_names, kind)

    @property
    def select(self) -> Sql:
        return self.selecting(None)

    def selecting(self, columns: list[Column] | None) -> Sql:
        return self.workspace.render(
            "screens/listed",
            columns=columns,
            table=self.table,
            order=order_keys(self.workspace.dialect, self.order),
            limit=self.limit,
            one_for_each=self.segment_names if self.is_thinned else None,
        )

    @property
    def rows(self) -> Sql:
        return self.select.bracketed()

    def count(self) -> int:
        """Its rows, before any limit or thinning."""
        if isinstance(self.table, Table):
            return self.table.rows
        return int(self.workspace.row("lib/relations.row_count", table=self.table)["total"])

    def columns(self) -> list[Column]:
        return [each for each in self.workspace.columns(self.table) if each.name != STRONGEST[0]]

    def is_key(self, name: str) -> bool:
        """Whether a column's values are names, however much they look like numbers."""
        return name in (*self.segment_names, "item", "other", "parent", "customer", "basket", *CLASSES)

    def ordered_by(self, wanted: str) -> "Listing":
        """Most numbers descend and the rest ascend, unless the name is followed by asc or desc."""
        name, direction = split_direction(wanted)
        columns = {column.name.lower(): column for column in self.columns()}
        if name.lower() not in columns:
            raise (self.kind or ResultTable("", ())).no_such_column(name, columns)
        column = columns[name.lower()]
        low_is_best = column.name in ("rank", "p_value", "theme") and column.name not in self.segment_names
        descends = direction == "desc" if direction else column.is_number and not low_is_best
        return replace(self, order=[(column.name, descends), *self.order])


@dataclass(frozen=True)
class OnDemand:
    """A result table that costs a run nothing unless someone reads it."""

    make: Callable[[], Listing]
    # The scratch tables that this text names must outlive the run.
    reads: str

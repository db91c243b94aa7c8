"""A result table, in an order: what gets shown, exported and published."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from basketsql.engines.base import Column
from basketsql.errors import InputError, nearest
from basketsql.options.output import split_direction
from basketsql.results.columns import TABLES
from basketsql.runs.workspace import Table, Workspace
from basketsql.sqlgen.dialects import Dialect
from basketsql.sqlgen.fragments import Sql

# Columns, and whether each descends. Together they are unique, so ties break the same way every run.
Order = Sequence[tuple[str, bool]]
_RANKED = ("findings", "themes", "history", "related", "alternatives", "classifier")
_CLASSES = ("class", "actual", "prediction")


def _usual_order(suffix: str, segment_names: Sequence[str]) -> Order:
    usual = TABLES[suffix]
    return [
        *((name, True) for name in usual.best),
        *((name, False) for name in (*segment_names, *usual.ties)),
    ]


def _keys(dialect: Dialect, order: Order) -> list[tuple[Sql, bool]]:
    return [(key if isinstance(key, Sql) else dialect.identifier(key), descends) for key, descends in order]


def order_of(dialect: Dialect, suffix: str) -> list[tuple[Sql, bool]]:
    return _keys(dialect, _usual_order(suffix, ()))


def no_such_column(name: str, suffix: str, known: Iterable[str]) -> InputError:
    if suffix == "rules" and name.lower() in set(TABLES["findings"].names()) - set(TABLES["rules"].names()):
        return InputError(f"order_by: {name!r} is a column of the findings; set show to findings")
    return InputError(f"order_by: there is no column {name!r}{nearest(name, known)}")


@dataclass(frozen=True)
class Listing:
    workspace: Workspace
    table: Sql
    order: Order
    segment_names: Sequence[str] = ()
    # Its published name ends in this.
    suffix: str = ""
    limit: int | None = None
    # Only the first rule of each itemset.
    is_thinned: bool = False

    @classmethod
    def of(
        cls, workspace: Workspace, suffix: str, table: Sql, segment_names: Sequence[str] = ()
    ) -> "Listing":
        order = _usual_order(suffix, segment_names)
        # A change matters by its size, whichever way it goes.
        order = [(Sql("abs(z)") if (suffix, key) == ("changes", "z") else key, down) for key, down in order]
        return cls(workspace, table, order, segment_names, suffix)

    @property
    def select(self) -> Sql:
        return self.workspace.render(
            "output/listed",
            table=self.table,
            order=_keys(self.workspace.dialect, self.order),
            limit=self.limit,
            one_for_each=self.segment_names if self.is_thinned else None,
        )

    @property
    def rows(self) -> Sql:
        return self.select.bracketed()

    def stored(self) -> "Listing":
        """The same rows, worked out once."""
        return replace(self, table=self.workspace.table("lib/relations.select", relation=self.table))

    def count(self) -> int:
        """Its rows, before any limit or thinning."""
        if isinstance(self.table, Table):
            return self.table.rows
        return int(self.workspace.row("lib/relations.row_count", table=self.table)["total"])

    def columns(self) -> list[Column]:
        return self.workspace.columns(self.table)

    def is_key(self, name: str) -> bool:
        """Whether a column's values are names, however much they look like numbers."""
        return name in (*self.segment_names, "item", "other", "parent", "customer", "basket", *_CLASSES)

    def ordered_by(self, wanted: str) -> "Listing":
        """Most numbers descend and the rest ascend, unless the name is followed by asc or desc."""
        name, direction = split_direction(wanted)
        columns = {column.name.lower(): column for column in self.columns()}
        if name.lower() not in columns:
            raise no_such_column(name, self.suffix, columns)
        column = columns[name.lower()]
        low_is_best = column.name in ("rank", "p_value", "theme") and self.suffix in _RANKED
        descends = direction == "desc" if direction else column.is_number and not low_is_best
        return replace(self, order=[(column.name, descends), *self.order])

"""Result tables that cost a run nothing unless someone reads them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from basketsql.results.listing import Listing
from basketsql.sqlgen.fragments import Sql


@dataclass(frozen=True)
class OnDemand:
    make: Callable[[], Listing]
    # The scratch tables that these name must outlive the run.
    reads: Sequence[Sql]


class Listings(Mapping[str, Listing]):
    """A result's tables by name."""

    def __init__(self, tables: Mapping[str, Listing | OnDemand]) -> None:
        self._tables = tables

    def __getitem__(self, name: str) -> Listing:
        table = self._tables[name]
        return table.make() if isinstance(table, OnDemand) else table

    def __contains__(self, name: object) -> bool:
        return name in self._tables

    def __iter__(self) -> Iterator[str]:
        return iter(self._tables)

    def __len__(self) -> int:
        return len(self._tables)

    def need(self, scratch: Sql) -> bool:
        """Whether any of them reads this scratch table."""
        return any(
            scratch in relation
            for table in self._tables.values()
            for relation in (table.reads if isinstance(table, OnDemand) else [table.table])
        )

"""Bitmaps of the baskets that hold an itemset, and counting a level with them."""

from dataclasses import dataclass

from basketsql.workspace import WHOLE, Part, Sql, Table, Workspace

_BYTES_OF_ROW, _BYTES_OF_WORD = 48, 16


@dataclass(frozen=True)
class Bitmaps:
    # It knows `words`: how many a row has.
    workspace: Workspace
    table: Table

    def _blocks(self) -> list[dict[str, Part]]:
        size = self.table.rows * (_BYTES_OF_ROW + _BYTES_OF_WORD * self.workspace.known["words"])
        return [{"blocks": part} for part in self.workspace.parts(size)]

    def of_children(self, needed: Sql) -> "Bitmaps":
        known = {"bitmaps": self.table, "needed": needed}
        return Bitmaps(self.workspace, self.workspace.gather("bitmaps/of_children", self._blocks(), **known))

    def count(self, candidates: Table, part: Part) -> tuple[Sql, Table | None]:
        """The candidates' counts, and the table that they are read from, if there is one."""
        given, blocks = {"bitmaps": self.table, "candidates": candidates}, self._blocks()
        if len(blocks) == 1:
            return self.workspace.subquery("apriori/4_count", blocks=WHOLE, part=part, **given), None
        counts = self.workspace.gather("apriori/4_count", blocks, part=part, **given)
        return self.workspace.subquery("bitmaps/counts.added_up", counts=counts), counts

    def drop(self) -> None:
        self.workspace.drop(self.table)


@dataclass(frozen=True)
class FirstBitmaps(Bitmaps):
    """Those that are packed from the baskets. Any itemset of their parts can be counted with them."""

    # See bitmaps/parts.sql.
    parts: Table
    is_shared: bool
    bit_baskets: Table | None

    def drop(self) -> None:
        self.workspace.drop(self.table, self.parts, self.bit_baskets)

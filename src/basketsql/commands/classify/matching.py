"""Finds the first rule of a list that each basket matches."""

from basketsql.sources import Layout
from basketsql.workspace import WHOLE, Sql, Table, Workspace

_WORDS = 8
# Rules are matched in batches, of so many blocks of baskets in all. The first rules decide most baskets, so
# batches start small, and later ones see only the baskets that are left.
_BLOCKS_IN_FIRST_BATCH = 50_000
_BLOCKS_IN_BATCH = 1_000_000
_FEWEST_RULES = 32


class Matcher:
    def __init__(
        self, workspace: Workspace, layout: Layout, baskets: Table, rules: Sql, *, has_class: bool
    ) -> None:
        """Any of these rules can then be matched, against any of these baskets."""
        self._vocabulary = workspace.table("classify/matching.vocabulary", rules=rules, has_class=has_class)
        self._workspace = workspace.knowing(vocabulary=self._vocabulary)
        self._bitmaps = self._packed("items_held", layout=layout, baskets=baskets)

    def _packed(self, step: str, **parameters: object) -> Table:
        held = self._workspace.subquery(f"classify/matching.{step}", **parameters)
        return self._workspace.table("bitmaps/packed", held=held, words=_WORDS, part=WHOLE)

    @property
    def matches_nothing(self) -> bool:
        """Whether the rules name items, and no basket has any of them."""
        return bool(self._vocabulary.rows) and not self._bitmaps.rows

    def bitmap_of(self, baskets: Sql) -> Table:
        return self._packed("all_held", baskets=baskets)

    def firsts(self, rules: Sql, everyone: Table, *, has_class: bool = False) -> Table:
        """With the class, a rule matches only the baskets that it gets right."""
        workspace = self._workspace
        longest = workspace.row("classify/matching.longest", rules=rules)["length"] + has_class
        coded = workspace.table("classify/matching.coded", rules=rules, has_class=has_class, longest=longest)
        known = {"coded": coded, "bitmaps": self._bitmaps, "longest": longest}
        firsts, waiting, done, blocks = None, everyone, 0, _BLOCKS_IN_FIRST_BATCH
        while True:
            last = done + max(_FEWEST_RULES, blocks // max(1, waiting.rows))
            firsts = workspace.extend(
                firsts, "classify/matching.firsts", waiting=waiting, first=done + 1, last=last, **known
            )
            workspace.drop(waiting if done else None)
            if last >= coded.rows:
                break
            done, blocks = last, min(2 * blocks, _BLOCKS_IN_BATCH)
            waiting = workspace.table("classify/matching.waiting", everyone=everyone, firsts=firsts)
        workspace.drop(coded)
        return firsts

    def decided(self, rules: Sql, baskets: Sql) -> Sql:
        firsts = self.firsts(rules, self.bitmap_of(baskets))
        return self._workspace.subquery("classify/matching.decided", baskets=baskets, firsts=firsts)

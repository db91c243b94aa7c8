"""Scores whole carts from the lists of `related`; see sql/suggest/from_lists.sql."""

from typing import Any

from basketsql.options.actions import RelatedOptions
from basketsql.options.reading import SuggestOptions
from basketsql.results.columns import LIST_SUGGESTIONS
from basketsql.results.listing import Listing
from basketsql.results.reader import Reader
from basketsql.runs.workspace import Table, Workspace
from basketsql.sqlgen.fragments import Sql
from basketsql.suggestions.carts import meanings, read_carts, slices_of


class CartScorer:
    def __init__(self, workspace: Workspace, related: Sql, items: Sql) -> None:
        self._workspace = workspace
        self.popular = workspace.table("suggest/from_lists.popular", items=items)
        self._gains = workspace.table("suggest/from_lists.gains", related=related, popular=self.popular)

    def picks(self, carts: Table, top: int) -> Table:
        return self._workspace.gather(
            "suggest/from_lists.picks",
            ({"part": part} for part in slices_of(self._workspace, carts)),
            carts=carts,
            gains=self._gains,
            popular=self.popular,
            top=min(top, self.popular.rows),
        )


def suggest_from_lists(reader: Reader, given: Any, options: SuggestOptions) -> Listing:
    workspace = reader.workspace
    top = options.top or reader.latest_run("related").options.get("top", RelatedOptions.top)
    carts = read_carts(reader, given, options, [], LIST_SUGGESTIONS)
    with reader.unchanging(), workspace.engine.tuned():
        named = meanings(reader, carts, None, "item")
        scorer = CartScorer(workspace, reader.table("related"), reader.items)
    with workspace.engine.tuned():
        known = {"rows": carts.rows, "entries": carts.entries, "meanings": named, "keys": carts.keys}
        coded = workspace.table("suggest/from_lists.carts", popular=scorer.popular, **known)
        workspace.drop(carts.rows)
        picks = scorer.picks(coded, top)
    known = {"picks": picks, "carts": coded, "popular": scorer.popular, "key_names": carts.key_names}
    keys = list(filter(None, carts.key_names))
    order = [*((name, False) for name in keys), ("score", True), ("item", False)]
    return Listing(workspace, workspace.subquery("suggest/from_lists.suggestions", **known), order, keys)

"""Offers each cart the items that the lists of `related` score highest."""

from typing import Any

from basketsql.commands.related import RelatedOptions
from basketsql.commands.related.carts import CartScorer
from basketsql.commands.related.tables import RELATED
from basketsql.commands.suggest import FROM_LISTS, SuggestOptions
from basketsql.commands.suggest.carts import meanings, read_carts
from basketsql.results import Listing, Reader


def suggest_from_lists(reader: Reader, given: Any, options: SuggestOptions) -> Listing:
    workspace = reader.workspace
    top = options.top or reader.latest_run("related").options.get("top", RelatedOptions.top)
    carts = read_carts(reader, given, options, [], FROM_LISTS.names())
    with carts.tuned(workspace):
        with reader.unchanging():
            named = meanings(reader, carts, None, "item")
            scorer = CartScorer(workspace, reader.table(RELATED), reader.items, named, top)
        workspace = workspace.knowing(popular=scorer.popular, **carts.known)
        coded = workspace.table("suggest/from_lists.carts", meanings=named)
        workspace.drop(carts.rows)
        known = {"picks": scorer.picks(coded), "carts": coded}
    keys = list(filter(None, carts.key_names))
    order = [*((name, False) for name in keys), ("score", True), ("item", False)]
    return Listing(workspace, workspace.subquery("suggest/from_lists.suggestions", **known), order, keys)

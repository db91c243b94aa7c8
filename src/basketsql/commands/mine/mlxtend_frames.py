"""Itemsets and rules as the data frames that mlxtend makes."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from basketsql.commands.mine.tables import ITEMSETS, RULES
from basketsql.errors import InputError
from basketsql.results import Listing, Reader
from basketsql.workspace import Row

_MEASURES = (
    *("antecedent support", "consequent support", "support", "confidence", "lift", "representativity"),
    *("leverage", "conviction", "zhangs_metric", "jaccard", "certainty", "kulczynski"),
)


class Frames(NamedTuple):
    """Two pandas frames: what mlxtend's `apriori` returns, and what its `association_rules` returns."""

    itemsets: Any
    rules: Any


def _measures(rule: Row) -> dict[str, float]:
    """Where a measure is undefined, it has the value that mlxtend gives it."""
    both, left, right = rule["count"], rule["antecedent_count"], rule["consequent_count"]
    total = rule["total_baskets"]
    excess = both * total - left * right
    most_excess = max(both * (total - left), left * (right - both))
    return {
        "antecedent support": left / total,
        "consequent support": right / total,
        **{name: rule[name] for name in ("support", "confidence", "lift", "leverage")},
        # The share of baskets in which none of the rule's items is unknown.
        "representativity": 1.0,
        "conviction": math.inf if both == left else rule["conviction"],
        "zhangs_metric": excess / most_excess if most_excess else 0.0,
        "jaccard": both / (left + right - both),
        "certainty": excess / (left * (total - right)) if right < total else 0.0,
        "kulczynski": (both / left + both / right) / 2,
    }


def _itemset(row: Row) -> list[Any]:
    return [row["support"], frozenset(row["items"])]


def _rule(row: Row) -> list[Any]:
    measures = _measures(row)
    return [frozenset(row["antecedent"]), frozenset(row["consequent"]), *map(measures.get, _MEASURES)]


def frames(reader: Reader) -> Frames:
    try:
        import pandas
    except ImportError:
        raise InputError("to_mlxtend needs pandas; install it") from None

    def frame(listing: Listing, columns: list[str], cells: Callable[[Row], list[Any]]) -> Any:
        segments = listing.segment_names
        rows = listing.workspace.engine.fetch(listing.select)
        return pandas.DataFrame(
            [[*(row[name] for name in segments), *cells(row)] for row in rows], columns=[*segments, *columns]
        )

    return Frames(
        frame(reader.listing(ITEMSETS), ["support", "itemsets"], _itemset),
        frame(reader.listing(RULES), ["antecedents", "consequents", *_MEASURES], _rule),
    )

"""The body of an installed macro. Its thresholds are known only when it runs, so its levels recurse."""

from basketsql.commands.mine.tables import ITEMSETS, RULES
from basketsql.core import UNKNOWN, CodedSteps, plain_rows, segments_of
from basketsql.declarations import MiningOptions
from basketsql.sources import plain_layout
from basketsql.workspace import Chain, Sql


def to_any_length(chain: Chain, show: str) -> Sql:
    rows = plain_rows(chain, chain.subquery("install/rows"), {Sql("key_1"): UNKNOWN, Sql("item"): UNKNOWN})
    layout, defaults = plain_layout(chain, rows, rows, 1, (), UNKNOWN), MiningOptions()
    segments = segments_of(chain, layout)
    thresholds = chain.table(
        "install/thresholds", segments=segments, has_rules=show == "rules", defaults=defaults
    )
    limits = {"thresholds": thresholds, "has_rules": show == "rules", "defaults": defaults}
    counts = chain.table("coding/item_counts", "counts", layout=layout, segments=segments, exact=True)
    codes = chain.table("install/codes", counts=counts, **limits)
    steps = CodedSteps(chain, layout, defaults, segments, counts, codes)

    baskets = chain.table("install/checked_baskets", baskets=steps.baskets(), codes=codes, **limits)
    positions = steps.positions(baskets)
    pair_counts = chain.table("install/pair_counts", positions=positions, codes=codes, **limits)
    pairs = chain.table("install/pairs", pair_counts=pair_counts, positions=positions, **limits)
    levels = chain.table("install/levels", itself=True, pairs=pairs, **limits)
    compact = chain.table("install/compact", levels=levels, **limits)
    compact = chain.table("install/checked_compact", compact=compact, codes=codes, **limits)
    expanded = chain.table("install/expanded", itself=True, compact=compact, **limits)
    found = chain.table("install/pieces.all_itemsets", "found", codes=codes, expanded=expanded)
    if show == "itemsets":
        return steps.statement(ITEMSETS, {"plain": found}, is_recursive=True)
    lattice = steps.lattice(found)
    grown = chain.table("install/rules", "grown", itself=True, lattice=lattice, **limits)
    confident = chain.subquery("install/confident", grown=grown, **limits)
    return steps.statement(RULES, steps.rules(lattice, confident), is_recursive=True)

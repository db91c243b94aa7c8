"""The body of an installed macro. Its thresholds are known only when it runs, so its levels recurse."""

from basketsql.options.mining import MineOptions
from basketsql.plain_sql.steps import UNKNOWN, CodedSteps, plain_rows, segments_of
from basketsql.sources.layouts import plain_layout
from basketsql.sqlgen.chain import Chain
from basketsql.sqlgen.fragments import Sql


def to_any_length(chain: Chain, show: str) -> Sql:
    rows = plain_rows(chain, chain.subquery("installed/rows"), {Sql("key_1"): UNKNOWN, Sql("item"): UNKNOWN})
    layout, defaults = plain_layout(chain, rows, rows, 1, (), UNKNOWN), MineOptions()
    segments = segments_of(chain, layout)
    thresholds = chain.table(
        "installed/thresholds", segments=segments, has_rules=show == "rules", defaults=defaults
    )
    limits = {"thresholds": thresholds, "has_rules": show == "rules", "defaults": defaults}
    counts = chain.table("baskets/item_counts", "counts", layout=layout, segments=segments, exact=True)
    codes = chain.table("installed/codes", counts=counts, **limits)
    steps = CodedSteps(chain, layout, defaults, segments, counts, codes)

    baskets = chain.table("installed/checked_baskets", baskets=steps.baskets(), codes=codes, **limits)
    positions = steps.positions(baskets)
    pair_counts = chain.table("installed/pair_counts", positions=positions, codes=codes, **limits)
    pairs = chain.table("installed/pairs", pair_counts=pair_counts, positions=positions, **limits)
    levels = chain.table("installed/levels", itself=True, pairs=pairs, **limits)
    compact = chain.table("installed/compact", levels=levels, **limits)
    compact = chain.table("installed/checked_compact", compact=compact, codes=codes, **limits)
    expanded = chain.table("installed/expanded", itself=True, compact=compact, **limits)
    found = chain.table("installed/pieces.all_itemsets", "found", codes=codes, expanded=expanded)
    if show == "itemsets":
        return steps.statement(show, {"plain": found}, is_recursive=True)
    lattice = steps.lattice(found)
    grown = chain.table("installed/rules", "grown", itself=True, lattice=lattice, **limits)
    confident = chain.subquery("installed/confident", grown=grown, **limits)
    return steps.statement(show, steps.rules(lattice, confident), is_recursive=True)

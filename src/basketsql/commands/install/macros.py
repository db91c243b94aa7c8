"""The body of an installed macro. Its thresholds are known only when it runs, so its levels recurse."""

from basketsql.commands.mine.tables import ITEMSETS, RULES
from basketsql.core import UNKNOWN, plain_rows, standalone
from basketsql.declarations import MiningOptions
from basketsql.sources import plain_layout
from basketsql.workspace import Chain, Sql


def to_any_length(chain: Chain, show: str) -> Sql:
    rows = plain_rows(chain, chain.subquery("install/rows"), {Sql("key_1"): UNKNOWN, Sql("item"): UNKNOWN})
    layout, defaults = plain_layout(chain, rows, rows, 1, (), UNKNOWN), MiningOptions()
    chain = standalone.knowing_layout(chain, layout, defaults, exact=True)
    chain = chain.knowing(has_rules=show == "rules", defaults=defaults)
    chain = chain.knowing(thresholds=chain.table("install/thresholds"))
    chain = chain.knowing(codes=chain.table("install/codes"))
    baskets = chain.table("install/checked_baskets", baskets=standalone.baskets_of(chain))
    chain = chain.knowing(positions=standalone.positions_in(chain, baskets))
    pairs = chain.table("install/pairs", pair_counts=chain.table("install/pair_counts"))
    levels = chain.table("install/levels", itself=True, pairs=pairs)
    compact = chain.table("install/checked_compact", compact=chain.table("install/compact", levels=levels))
    expanded = chain.table("install/expanded", itself=True, compact=compact)
    found = chain.table("install/pieces.all_itemsets", "found", expanded=expanded)
    if show == "itemsets":
        return standalone.statement_for(chain.knowing(plain=found), ITEMSETS, is_recursive=True)
    chain = standalone.knowing_lattice(chain, found)
    confident = chain.subquery("install/confident", grown=chain.table("install/rules", "grown", itself=True))
    return standalone.statement_for(standalone.knowing_rules(chain, confident), RULES, is_recursive=True)

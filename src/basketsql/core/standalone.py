"""The miner's steps within one statement.

One statement cannot look at the data, so it takes the strategy that suits most.
"""

from basketsql.core.coding import Bans, BasketFacts
from basketsql.declarations import MiningOptions, ResultTable
from basketsql.results import order_keys, usual_order
from basketsql.sources import Layout
from basketsql.workspace import WHOLE, Chain, Column, Sql

# A column whose type is known only when the statement runs.
UNKNOWN = Column("", Sql(""), "other")


def plain_rows(chain: Chain, rows: Sql, columns: dict[Sql, Column], hint: str = "rows") -> Sql:
    by_bytes = chain.dialect.has_session_collation
    return chain.table("standalone/plain_rows", hint, rows=rows, columns=columns, by_bytes=by_bytes)


def knowing_layout(chain: Chain, layout: Layout, options: MiningOptions, *, exact: bool) -> Chain:
    """With the segments and the items' counts. No variant is on, and no step runs in parts."""
    off = ("is_merged", "set_aside", "heads_differ", "is_weighted", "has_ids", "has_sizes", "keep_keys")
    whole = {
        "part": WHOLE,
        "blocks": WHOLE,
        "words": 4,
        "offset": 0,
        "salt": 0,
        "bounds": None,
        "bans": Bans(),
    }
    chain = chain.knowing(layout=layout, options=options, **dict.fromkeys(off, False), **whole)
    segments = chain.table("coding/segments")
    if chain.dialect.has_session_collation:
        segments = chain.table("standalone/checked_keys", segments=segments)
    counts = chain.table("coding/item_counts", "counts", segments=segments, exact=exact)
    return chain.knowing(segments=segments, counts=counts)


def baskets_of(chain: Chain) -> Sql:
    step = "standalone/pieces.listed" if chain.dialect.has_unsteady_lambdas else "coding/listed"
    return chain.table(step, "baskets", entries=chain.subquery("coding/coded_entries"))


def positions_in(chain: Chain, baskets: Sql) -> Sql:
    suffixes = chain.subquery("bitmaps/suffixes", baskets=baskets, shortest_tail=1, heads=None)
    return chain.table(
        "bitmaps/numbering.sorted_head_positions", "positions", suffixes=suffixes, baskets=baskets
    )


def knowing_lattice(chain: Chain, found: Sql) -> Chain:
    unchecked = chain.table(
        "rules/lattice", "fingerprints", found=found, missing=None, seek=False, min_length=1
    )
    return chain.knowing(
        lattice=chain.table("standalone/pieces.checked_lattice", "lattice", lattice=unchecked)
    )


def knowing_rules(chain: Chain, confident: Sql) -> Chain:
    rules = chain.table("apriori/7_rules", confident=confident, **chain.known["options"].for_rules)
    return chain.knowing(rules=rules, facts=BasketFacts(), expected=None, keeps_ids=False)


def statement_for(chain: Chain, kind: ResultTable, *, is_recursive: bool = False) -> Sql:
    dialect, names = chain.dialect, chain.table("coding/names", has_labels=bool(chain.known["options"].label))
    chain = chain.knowing(items=chain.known["codes"], names=names)
    lookups = chain.table("results/lookups") if dialect.indexes_lists_cheaply else None
    table = chain.table(f"results/{kind.name}", "result", lookups=lookups, evidence=None, with_extras=None)
    order = order_keys(dialect, usual_order(kind))
    if dialect.has_session_collation:
        # Ties fall the same way under any collation.
        order = [(Sql('"rule" COLLATE "C"') if key == '"rule"' else key, down) for key, down in order]
    return chain.statement(
        chain.render("screens/listed", table=table, order=order), is_recursive=is_recursive
    )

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


def plain_rows(
    chain: Chain, rows: Sql, columns: dict[Sql, Column], hint: str = "rows", *, is_stored: bool = True
) -> Sql:
    step, by_bytes = "standalone/plain_rows", chain.dialect.has_session_collation
    known = {"rows": rows, "columns": columns, "by_bytes": by_bytes}
    return chain.table(step, hint, **known) if is_stored else chain.subquery(step, **known)


def knowing_layout(chain: Chain, layout: Layout, options: MiningOptions) -> Chain:
    """No variant is on, and no step runs in parts."""
    off = ("is_merged", "set_aside", "heads_differ", "is_weighted", "has_ids", "has_sizes", "keep_keys")
    whole = {
        "part": WHOLE,
        "blocks": WHOLE,
        "words": 4,
        "last_code": 2**30,
        "offset": 0,
        "salt": 0,
        "bounds": None,
        "bans": Bans(),
    }
    return chain.knowing(layout=layout, options=options, **dict.fromkeys(off, False), **whole)


def knowing_segments(chain: Chain, **reads: object) -> Chain:
    segments = chain.table("coding/segments", **reads)
    if chain.dialect.has_session_collation:
        segments = chain.table("standalone/checked_keys", segments=segments)
    return chain.knowing(segments=segments)


def knowing_counts(chain: Chain, *, exact: bool) -> Chain:
    chain = knowing_segments(chain)
    return chain.knowing(counts=chain.table("coding/item_counts", "counts", exact=exact))


def baskets_of(chain: Chain) -> Sql:
    step = "standalone/pieces.listed" if chain.dialect.has_unsteady_lambdas else "coding/listed"
    if chain.known["has_sizes"]:
        chain = chain.knowing(codes=chain.table("coding/all_codes"))
    return chain.table(step, "baskets", entries=chain.subquery("coding/coded_entries"))


def suffixes_in(chain: Chain, baskets: Sql) -> Sql:
    return chain.subquery("bitmaps/suffixes", baskets=baskets, shortest_tail=1, heads=None, hands=1)


def positions_in(chain: Chain, baskets: Sql) -> Sql:
    known = {"suffixes": suffixes_in(chain, baskets), "baskets": baskets}
    return chain.table("bitmaps/numbering.sorted_head_positions", "positions", **known)


def knowing_lattice(chain: Chain, found: Sql) -> Chain:
    unchecked = chain.table(
        "rules/lattice", "fingerprints", found=found, missing=None, seek=False, min_length=1
    )
    return chain.knowing(
        lattice=chain.table("standalone/pieces.checked_lattice", "lattice", lattice=unchecked)
    )


def knowing_names(chain: Chain) -> Chain:
    names = chain.table("coding/names", has_labels="label" in chain.known["layout"].carried)
    chain = chain.knowing(items=chain.known["codes"], names=names, evidence=None, facts=BasketFacts())
    lookups = chain.table("results/lookups") if chain.dialect.indexes_lists_cheaply else None
    return chain.knowing(lookups=lookups, with_extras=None, expected=None, for_findings=False)


def rules_of(chain: Chain, confident: Sql) -> Sql:
    return chain.table("apriori/7_rules", confident=confident, **chain.known["options"].for_rules)


def result(chain: Chain, kind: ResultTable, **reads: object) -> Sql:
    """The SELECT that ends a statement."""
    dialect, options = chain.dialect, chain.known["options"]
    by = kind.segment_names(chain.known["layout"].segment_names, options.as_json())
    table = chain.table(f"results/{kind.name}", "result", segment_names=by, **reads)
    order = order_keys(dialect, usual_order(kind, by))
    if dialect.has_session_collation:
        # Ties fall the same way under any collation.
        order = [(Sql('"rule" COLLATE "C"') if key == '"rule"' else key, down) for key, down in order]
    return chain.render("screens/listed", table=table, order=order)

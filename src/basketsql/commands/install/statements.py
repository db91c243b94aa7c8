"""The statement inside each macro. It reads the WITH queries of install/given.sql, and $name is a number."""

from dataclasses import replace
from typing import cast

from basketsql.commands.mine.tables import ITEMSETS, RULES
from basketsql.commands.sql.statement import to_length
from basketsql.core import UNKNOWN, knowing_test, plain_rows, standalone, tested_pairs
from basketsql.declarations import MiningOptions
from basketsql.sources import Layout, plain_layout
from basketsql.workspace import WHOLE, Chain, Sql

_GIVEN = Sql("basketsql_given")


def _later(name: str) -> int:
    """A number that is known only when the macro is called."""
    return cast(int, Sql(f"${name}"))


def _layout(chain: Chain, columns: list[Sql], *, is_stored: bool = True) -> Layout:
    rows = plain_rows(chain, _GIVEN, dict.fromkeys(columns, UNKNOWN), is_stored=is_stored)
    segments = {"segment": UNKNOWN} if "segment_1" in columns else {}
    return plain_layout(chain, rows, rows, 1, (Sql("label"),), UNKNOWN, segments=segments)


def _knowing_itemsets(chain: Chain, columns: list[Sql], *, has_rules: bool) -> Chain:
    """Thresholds are known only when it runs, so the levels recurse."""
    chain = standalone.knowing_layout(chain, _layout(chain, columns), MiningOptions())
    chain = standalone.knowing_counts(chain, exact=True)
    chain = chain.knowing(has_rules=has_rules, thresholds=Sql("basketsql_thresholds"))
    chain = standalone.knowing_names(chain.knowing(codes=chain.table("install/codes")))
    baskets = chain.table("install/checked_baskets", baskets=standalone.baskets_of(chain))
    chain = chain.knowing(positions=standalone.positions_in(chain, baskets))
    pairs = chain.table("install/pairs", pair_counts=chain.table("install/pair_counts"))
    levels = chain.table("install/levels", itself=True, pairs=pairs)
    compact = chain.table("install/checked_compact", compact=chain.table("install/compact", levels=levels))
    expanded = chain.table("install/expanded", itself=True, compact=compact)
    return chain.knowing(plain=chain.table("install/pieces.all_itemsets", "found", expanded=expanded))


def frequent_itemsets(chain: Chain, columns: list[Sql]) -> Sql:
    chain = _knowing_itemsets(chain, columns, has_rules=False)
    return chain.statement(standalone.result(chain, ITEMSETS), is_recursive=True)


def association_rules(chain: Chain, columns: list[Sql]) -> Sql:
    chain = _knowing_itemsets(chain, columns, has_rules=True)
    chain = standalone.knowing_lattice(chain, chain.known["plain"])
    confident = chain.subquery("install/confident", grown=chain.table("install/rules", "grown", itself=True))
    rules = standalone.rules_of(chain, confident)
    return chain.statement(standalone.result(chain, RULES, rules=rules), is_recursive=True)


def pair_findings(chain: Chain, columns: list[Sql]) -> Sql:
    layout = _layout(chain, columns)
    options = MiningOptions(
        by=layout.segment_names,
        max_length=2,
        min_count=_later("min_count"),
        max_basket_size=_later("max_basket_size"),
    )
    if "customer" in columns:
        options = replace(options, customer="customer", min_customers=_later("min_customers"))
    return to_length(chain, layout, options, "findings")


def goes_with(chain: Chain, columns: list[Sql]) -> Sql:
    layout, options = _layout(chain, columns, is_stored=False), MiningOptions()
    chain = standalone.knowing_layout(chain, layout, options)
    sized = chain.table("install/goes_with.baskets")
    chain = standalone.knowing_segments(chain, layout=replace(layout, rows=sized))
    chain = chain.knowing(baskets=chain.subquery("install/goes_with.in_segments", sized=sized))
    chain = chain.knowing(item_bands=chain.table("install/goes_with.item_bands"))
    counts = chain.table("install/goes_with.counts")
    wanted = chain.table("install/pieces.named", items=counts, skips=Sql("false"))
    chain = chain.knowing(counts=counts, wanted=wanted)
    chain = chain.knowing(pairs=chain.table("install/goes_with.pairs", most=options.max_itemsets))
    chain = standalone.knowing_names(chain.knowing(codes=chain.table("install/goes_with.codes")))
    chain = knowing_test(standalone.knowing_lattice(chain, chain.subquery("install/goes_with.found")), counts)
    tested = tested_pairs(chain, chain.table("install/goes_with.coded_bands"))
    passing = chain.subquery("findings/significance.passing", tested=tested)
    known = {
        "found": chain.known["lattice"],
        "expected": tested,
        "findings": chain.subquery("install/goes_with.findings", passing=passing),
        "segment_names": layout.segment_names,
    }
    pairs = chain.table("results/pairs", "result", has_strength=True, **known)
    return chain.statement(chain.render("install/goes_with.ordered", pairs=pairs))


def complete_cart(chain: Chain, _: list[Sql]) -> Sql:
    chain = chain.knowing(items=chain.subquery("install/complete_cart.items"))
    skips = Sql("text IS NULL OR (SELECT skips FROM basketsql_choices)")
    chain = chain.knowing(held=chain.table("install/pieces.named", "held", skips=skips))
    related = chain.subquery("install/complete_cart.related")
    chain = chain.knowing(lists=chain.table("related/carts.lists", related=related))
    chain = chain.knowing(popular=chain.table("related/carts.popular", top=Sql("$top")))
    chain = chain.knowing(carts=chain.table("install/complete_cart.cart"))
    gains = chain.subquery("related/carts.gains")
    top = chain.subquery("install/complete_cart.top")
    picks = chain.subquery("related/carts.picks", gains=gains, top=top, part=WHOLE)
    rows = chain.subquery("suggest/from_lists.suggestions", picks=picks, key_names=[])
    order = [(Sql("score"), True), (Sql("item"), False)]
    return chain.statement(chain.render("screens/listed", table=rows, order=order))

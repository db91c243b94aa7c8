"""The steps that find findings, within one statement. It tests only pairs."""

from fractions import Fraction

from basketsql.core import standalone
from basketsql.core.findings.elsewhere import judge
from basketsql.workspace import Chain, Sql

_ONE_BATCH = {"first": 1, "last": 2**31 - 1}


def tested_pairs(chain: Chain, counts: Sql) -> Sql:
    """What is expected of each pair in the lattice. `counts` has its items in each band."""
    pairs = chain.subquery("findings/candidates.of_lengths", shortest=2, longest=2)
    explanations = chain.subquery("findings/explanations.by_splits", itemsets=pairs, counts=counts)
    return chain.table("findings/tested", explanations=explanations)


def knowing_test(chain: Chain, items: Sql) -> Chain:
    """Any two of these items could have been a finding."""
    known = {"items": items, "min_count": 0, "longest": 2, "has_classes": False}
    return chain.knowing(
        bands=chain.table("findings/bands.totals", "bands", has_sizes=True),
        corrections=chain.subquery("findings/significance.corrections", **known),
        significance=chain.known["options"].significance,
        are_pairs=True,
    )


def _with_customers(chain: Chain, tested: Sql, passing: Sql) -> tuple[Chain, Sql]:
    """Tests again, since baskets count for less the more of them come from the same customers."""
    rows = chain.subquery("evidence/baskets.source_rows")
    chain = chain.knowing(
        basket_customers=chain.table("evidence/basket_customers", rows=rows),
        wanted=chain.table("evidence/wanted", found=passing, size=2**60),
    )
    chain = chain.knowing(occurrences=chain.table("standalone/holding.occurrences", column=Sql("basket")))
    repeats = chain.table("findings/significance.repeats")
    passing = chain.table("findings/significance.passing", tested=tested, repeats=repeats)
    totals = chain.table("evidence/totals", "customers", basket_values=None, **_ONE_BATCH)
    chain = chain.knowing(evidence={"totals": totals})
    if least := chain.known["options"].min_customers:
        passing = chain.table("evidence/supported", found=passing, min_customers=least)
    return chain, passing


def _elsewhere(chain: Chain) -> Sql:
    parts = chain.table("findings/elsewhere.parts")
    pooled_parts = chain.table("findings/elsewhere.pooled_parts", parts=parts)
    codes = chain.table("coding/pooled.codes", "pooled_codes")
    everywhere = standalone.baskets_of(chain.knowing(codes=codes, keep_keys=False))
    own = chain.table("standalone/holding.in_bands", "own", wanted=parts)
    pooled = chain.table("standalone/holding.in_bands", "pooled", baskets=everywhere, wanted=pooled_parts)
    known = {
        "parts": parts,
        "pooled_parts": pooled_parts,
        "pooled_bands": chain.subquery("findings/elsewhere.pooled_bands"),
        "total": chain.subquery("standalone/pieces.total"),
    }
    return judge(chain.knowing(**known), own, pooled)


def knowing_findings(chain: Chain, items: Sql) -> Chain:
    """With all that results/findings.sql reads."""
    options, chain = chain.known["options"], knowing_test(chain, items)
    tested = tested_pairs(chain, chain.table("findings/bands.item_counts"))
    passing = chain.table("findings/significance.passing", tested=tested)
    if options.customer:
        chain, passing = _with_customers(chain, tested, passing)
    found = chain.subquery("findings/candidates.among", tested=chain.known["lattice"], itemsets=passing)
    # The default min_confidence is not for findings.
    known = options.for_rules | {"min_confidence": options.min_confidence or Fraction(0)}
    confident = chain.subquery("apriori/6_consequents", found=found, size=1, limit=2**50, **known)
    with_rules = chain.subquery(
        "findings/with_rules", rules=standalone.rules_of(chain, confident), passing=passing
    )
    findings = chain.table("findings/ranked", findings=with_rules)
    chain = chain.knowing(findings=findings, has_any=True, themes=None, seasons=None)
    return chain.knowing(
        elsewhere=_elsewhere(chain) if options.by else None,
        rules=chain.table("results/rules", "as_rules", rules=findings, for_findings=True),
    )

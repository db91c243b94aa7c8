"""The steps of `mine`, written out for each level up to max_length."""

from basketsql.commands.mine.tables import FINDINGS, ITEMSETS, RULES
from basketsql.core import SLACK, knowing_findings, names_in, standalone
from basketsql.declarations import MiningOptions
from basketsql.sources import Layout
from basketsql.workspace import Chain, Column, Sql

_ADVICE = "raise min_support or min_count, or lower max_length"


def _at_most(chain: Chain, name: str, rows: Sql, most: int, cause: str) -> Sql:
    """The rows, or an error as soon as there are too many."""
    first = chain.table("sql/limits.first_rows", f"first_{name}", rows=rows, most=most)
    return chain.table("sql/limits.checked", name, rows=first, counted=[first], most=most, cause=cause)


def _within_limit(
    chain: Chain, options: MiningOptions, k: int, rows: Sql, level: Sql, counted: list[Sql]
) -> Sql:
    """A level's rows, or an error if the itemsets so far, and those that are sure to follow, are too many."""
    most, added = options.max_itemsets, (options.max_length or k) - k + 1
    sure = chain.subquery("levels/sure_itemsets", level=level, added=added) if added > 1 else None
    cause = f"level {k} shows more than max_itemsets ({most:,}) frequent itemsets; {_ADVICE}"
    known = {"rows": rows, "counted": counted, "sure": sure, "most": most, "cause": cause}
    return chain.table("sql/limits.checked", f"level_{k}", **known)


def _knowing_baskets(chain: Chain) -> Chain:
    baskets = standalone.baskets_of(chain)
    if chain.known["keep_keys"]:
        baskets = chain.table("evidence/baskets.numbered", baskets=baskets)
    chain = chain.knowing(baskets=chain.table("sql/limits.baskets", "checked_baskets", baskets=baskets))
    return chain.knowing(counted_items=chain.table("apriori/1_items"))


def _levels(chain: Chain, options: MiningOptions, longest: int) -> Sql:
    baskets, items = chain.known["baskets"], chain.known["counted_items"]
    # Only the levels after the pairs need bitmaps.
    positions = (standalone.positions_in if longest > 2 else standalone.suffixes_in)(chain, baskets)
    levels = {1: chain.table("levels/first", "level_1", items=items)}
    bitmaps = None
    for k in range(2, longest + 1):
        level = levels[k - 1]
        if k == 2:
            every_head = {"array": None, "sieve": None, "min_count": options.count_floor}
            counts = chain.subquery("apriori/2_pairs", suffixes=positions, items=items, **every_head)
        else:
            joined = chain.subquery("apriori/3_candidates", k=k, level=level)
            most = SLACK * options.max_itemsets
            cause = f"level {k} has more than {most:,} candidates, {SLACK} times max_itemsets; {_ADVICE}"
            candidates = _at_most(chain, f"candidates_{k}", joined, most, cause)
            needed = chain.subquery("levels/probes.parents", level=level, candidates=candidates)
            if bitmaps:
                bitmaps = chain.table(
                    "bitmaps/of_children", f"bitmaps_{k - 1}", bitmaps=bitmaps, needed=needed
                )
            else:
                held = chain.subquery("bitmaps/numbering.pairs_held", positions=positions, needed=needed)
                bitmaps = chain.table("bitmaps/packed", "bitmaps_2", held=held)
            counts = chain.subquery("apriori/4_count", bitmaps=bitmaps, candidates=candidates)
        level = chain.table("apriori/5_frequent", f"counted_{k}", k=k, level=level, counts=counts)
        levels[k] = _within_limit(chain, options, k, level, level, [*levels.values(), level])
    return chain.table("levels/without_extras", "found", levels=levels)


def _levels_read_once(chain: Chain, options: MiningOptions, longest: int) -> Sql:
    """For an engine that plans a WITH query again wherever it is read."""
    step = "sql/occurrences"
    last = chain.table(step, "level_1", k=1)
    levels = [last]
    for k in range(2, longest + 1):
        levels.append(last := chain.table(step, f"counted_{k}", k=k, occurrences=last))
        # A check reads its level again, so one on each level would double the plan each time.
        if k == min(3, longest - 1):
            itemsets = chain.subquery("sql/limits.as_level", level=last, shorter=levels[-2], k=k)
            last = _within_limit(chain, options, k, last, itemsets, [])
    return chain.table("standalone/pieces.all_levels", "found", levels=levels)


def _confident(chain: Chain, options: MiningOptions, longest: int) -> Sql:
    if not chain.dialect.reuses_with_queries:
        return chain.subquery("sql/splits")
    most = options.max_rules * (SLACK if options.min_lift else 1)
    cause = f"there are more than max_rules ({options.max_rules:,}) rules; raise min_confidence, or {_ADVICE}"
    rounds: list[Sql] = []
    for size in range(1, max(1, min(longest - 1, options.max_consequent or longest)) + 1):
        start = {"shorter": rounds[-1]} if rounds else {"found": chain.known["lattice"]}
        known = {"size": size, "limit": most + 1, **start, **options.for_rules}
        rules = chain.table("apriori/6_consequents", f"first_consequents_{size}", **known)
        known = {"rows": rules, "counted": [*rounds, rules], "most": most, "cause": cause}
        rounds.append(chain.table("sql/limits.checked", f"consequents_{size}", **known))
    return chain.subquery("lib/relations.together", tables=rounds)


def _excluded(chain: Chain, texts: tuple[str, ...], item: Column) -> Sql:
    if not item.type:
        return chain.table("sql/excluded", exclude=texts)
    given = names_in(exclude=texts)
    return chain.table("coding/named_items", "excluded", given=given, item_column=item, class_column=None)


def to_length(chain: Chain, layout: Layout, options: MiningOptions, show: str) -> Sql:
    assert options.max_length
    chain = standalone.knowing_counts(standalone.knowing_layout(chain, layout, options), exact=False)
    chain = chain.knowing(has_sizes=show == "findings", keep_keys=bool(options.customer))
    named = _excluded(chain, options.exclude, layout.own_column) if options.exclude else None
    roles = {"named": named, "roles": ["exclude"] if named else [], "containing_leads": False}
    chain = standalone.knowing_names(chain.knowing(codes=chain.table("coding/codes", **roles)))
    if chain.dialect.reuses_with_queries:
        chain = _knowing_baskets(chain)
        found = _levels(chain, options, options.max_length)
    else:
        found = _levels_read_once(chain, options, options.max_length)
    if show == "itemsets":
        return chain.statement(standalone.result(chain, ITEMSETS, plain=found))
    chain = standalone.knowing_lattice(chain, found)
    if show == "findings":
        chain = knowing_findings(chain, chain.known["counted_items"])
        return chain.statement(standalone.result(chain, FINDINGS))
    rules = standalone.rules_of(chain, _confident(chain, options, options.max_length))
    return chain.statement(standalone.result(chain, RULES, rules=rules))

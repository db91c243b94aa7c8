"""Says how near a run came when it found nothing, and what to try."""

from basketsql.core import strategy
from basketsql.core.coding import Coded
from basketsql.core.overview import count_items
from basketsql.core.pairs import head_ranges
from basketsql.declarations import MiningOptions
from basketsql.workspace import Sql

_RULE_FILTERS = (
    "min_lift",
    "antecedent",
    "consequent",
    "containing",
    "min_improvement",
    "min_customers",
    "min_length",
)


def _reach(count: int, total: int, advice: str | None = None) -> str:
    advice = (
        (advice or f"try min_count={count} as the only threshold") if count > 1 else "check basket and item"
    )
    return f"is in {count:,} of {total:,} baskets ({count / total:.2%}); {advice}"


def for_items(coded: Coded, options: MiningOptions) -> str | None:
    """Why there are too few items to make a pair. It reads the source, so it comes before the levels."""
    if coded.shape.heads and (coded.shape.possible_pairs or not options.rules):
        return None
    overview = coded.overview
    counts = (
        overview.counts
        if overview.is_exact
        else count_items(coded.workspace, coded.layout, overview.segments, exact=True)
    )
    nothing = "no rules: only one item is frequent" if coded.shape.heads else "nothing is frequent"
    if options.given("exclude", "max_item_support", "containing", "target"):
        nothing += " among the items that the options allow"
    # A count that one item reaches may be far above that of any pair.
    advice = (
        "set min_count to 2" if options.is_auto else "leave the thresholds out, and one is chosen for you"
    )
    advice = advice if options.rules else ""
    for best in coded.workspace.rows("coding/probes.nearest_item", counts=counts):
        which = "next" if coded.items.rows else "best"
        return (
            f"{nothing}: the {which} item, {best['name']!r}, {_reach(best['count'], best['total'], advice)}"
        )
    return f"{nothing}; check item and its filters" if overview.baskets else None


def for_rules(coded: Coded, frequent: Sql, options: MiningOptions) -> str:
    workspace = coded.workspace
    if options.max_length == 1:
        return "no rules: a rule needs max_length of at least 2"
    for best in workspace.rows("results/nearest_pair", pairs=frequent):
        loosen = " or ".join(["min_confidence", *options.given(*_RULE_FILTERS)])
        return (
            f"no rules: among frequent pairs the highest confidence is {best['confidence']:.1%} and the "
            f"highest lift {best['lift']:.2f}; loosen {loosen}"
        )
    spans = head_ranges(coded, workspace.room / strategy.BYTES_OF_PAIR_GROUP)
    pairs = workspace.gather(
        "results/commonest_pairs", ({"suffixes": span.suffixes(coded)} for span in spans)
    )
    for best in workspace.rows("results/nearest_pair", pairs=pairs):
        if options.is_auto and best["count"] >= (coded.shape.min_count or 0):
            limits = options.given("max_basket_size", "max_itemsets", "max_rules")
            advice = f"raise {' or '.join(limits)}" if limits else "set a short max_length"
            return f"no rules: any threshold that a pair meets would pass a limit; {advice}"
        return (
            f"no rules: no pair is frequent, and the best, {best['first']!r} with {best['second']!r}, "
            f"{_reach(best['count'], best['total'])}"
        )
    return "no rules: no basket holds two frequent items that may meet; check basket, or lower min_support"

"""How a first screen ends: what the threshold left out, and the one thing that is most worth doing next."""

import shlex

from basketsql.core.auto import MOST_ITEMSETS, MOST_SPLITS
from basketsql.declarations import MULTIPLE_SUPPORTS
from basketsql.results import PastRun

# A lower count is seldom evidence of anything.
_LEAST_USEFUL_COUNT = 10
_REASONS = {
    "where": "Some quantities are negative. To leave the returns out",
    "customer": "One customer's habit can look like a pattern. To rule that out",
    "one_per": "Most of these pair kinds of one thing. To see what else goes together",
    "time": "A launch or a season can look like a link. To rule that out",
}


def _could_go_lower(run: PastRun) -> bool:
    """Whether a given threshold is well above the one that auto would choose."""
    if any(map(run.options.get, (*MULTIPLE_SUPPORTS, "class_support", "most_frequent"))):
        return False
    by_length = {level["length"]: level["frequent"] for level in run.summary["levels"]}
    splits = sum(itemsets * (2**length - 2) for length, itemsets in by_length.items())
    is_small = 10 * sum(by_length.values()) < MOST_ITEMSETS and 10 * splits < MOST_SPLITS
    return is_small and run.summary["min_count"] > _LEAST_USEFUL_COUNT


def closing_lines(run: PastRun) -> list[str]:
    summary, is_auto = run.summary, run.options.get("min_support") == "auto"
    share = f", or {summary['min_support'] * 100:.3g}% of its segment" if "min_support" in summary else ""
    skipped = [f"This skips what is in under {summary['min_count']:,} baskets{share}."]
    unused = summary.get("unused_columns", {})
    advice = [
        f"{reason}, add --{option.replace('_', '-')} {shlex.quote(unused[option])}"
        for option, reason in _REASONS.items()
        if option in unused
    ]
    if not run.options.get("customer") and (summary.get("distinctive") or summary.get("changed")):
        advice.append(
            "If the same customers come back, give --customer: their habits can look like a difference."
        )
    if not is_auto and _could_go_lower(run):
        return [*skipped, *advice, f"For more, run {run.options['command']} with no threshold."][:2]
    return skipped * (is_auto and (summary["min_count"] > 2 or bool(share))) + advice[:1]

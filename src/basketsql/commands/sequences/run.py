"""Finds the frequent sequences, and rules from their earlier visits to their last."""

import math

from basketsql.commands.sequences import SequenceOptions
from basketsql.commands.sequences.levels import SequenceLoop
from basketsql.commands.sequences.loading import Timelines, load
from basketsql.commands.sequences.maximal import uncovered
from basketsql.commands.sequences.tables import ITEMS, RULES, SEQUENCES
from basketsql.errors import LimitError
from basketsql.runs import Result, Run
from basketsql.workspace import Sql, Table, Workspace


def work(run: Run[SequenceOptions]) -> Result:
    workspace, options = run.workspace, run.options
    timelines = load(run)
    customers = timelines.overview.baskets
    min_count = max(options.count_floor, math.ceil(options.support * customers))
    with workspace.engine.tuned():
        loop = SequenceLoop(workspace, timelines, options, min_count)
        loop.run()
        kept = found = workspace.subquery("sequences/maximal.all_levels", levels=loop.levels)
        if options.keep != "all":
            kept = uncovered(workspace, loop.levels, options)
        rules = _rules(workspace, found, customers, options)
        known = {"codes": timelines.codes, "names": timelines.names, "total": customers, "options": options}
        steps = workspace.knowing(kept=kept, rules=rules, **known)
        for name in ("shown", "visits", "decoded"):
            steps = steps.knowing(**{name: steps.table(f"sequences/decoding.{name}")})
        tables = {
            SEQUENCES: steps.table("sequences/sequences"),
            RULES: steps.table(
                "sequences/rules", reversed=_reverse_counts(workspace, timelines, loop, rules)
            ),
            ITEMS: steps.table("sequences/items", level=loop.levels[0]),
        }
    if customers and not (rules.rows if options.rules else loop.levels[0].rows):
        workspace.warn(_hint(workspace, timelines, loop, min_count, options))
    figures = {"rows": timelines.overview.rows, "customers": customers, "min_count": min_count}
    counts = {"sequences": tables[SEQUENCES].rows, "rules": rules.rows, "levels": loop.figures}
    return run.finish(tables, figures | counts)


def _rules(workspace: Workspace, found: Sql, customers: int, options: SequenceOptions) -> Table:
    given = found if options.rules else workspace.subquery("lib/relations.select", relation=found, limit=0)
    rules = workspace.table("sequences/split", found=given, total=customers, options=options)
    if rules.rows > options.max_rules:
        raise LimitError(f"there are more than max_rules ({options.max_rules:,}) rules; raise min_confidence")
    return rules


def _reverse_counts(workspace: Workspace, timelines: Timelines, loop: SequenceLoop, rules: Table) -> Table:
    sides = workspace.table("sequences/reverse_sides", rules=rules)
    wanted = workspace.table("sequences/reverse_wanted", rules=rules, sides=sides)
    holding = workspace.table(
        "sequences/holding", sides=sides, events=timelines.events, elements=timelines.elements
    )
    counts = None
    for batch in loop.in_batches(sides, holding, wanted, only_counts=True):
        counts = batch.extend(counts, "sequences/reverse_counts", holding=holding)
    assert counts is not None
    return counts


def _hint(
    workspace: Workspace, timelines: Timelines, loop: SequenceLoop, min_count: int, options: SequenceOptions
) -> str:
    threshold = " or ".join(options.given("min_support", "min_count")) or "min_support"
    if loop.levels[0].rows:
        narrowing = options.given("min_lift", "min_gap", "max_gap", "max_span", "min_length", "max_length")
        return (
            f"no rules: none that {min_count:,} customers support meets the other options; "
            f"loosen {', '.join([threshold, 'min_confidence', *narrowing])}"
        )
    for best in workspace.rows("sequences/probes.commonest_item", counts=timelines.overview.counts):
        return (
            f"nothing is frequent: the best item, {best['name']!r}, "
            f"has {best['count']:,} of {best['total']:,} customers; lower {threshold}"
        )
    return "nothing is frequent; check item and its filters"

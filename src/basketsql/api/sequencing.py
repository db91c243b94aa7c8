"""`sequences`: what customers buy on later visits."""

import math
from typing import Any, Unpack

from basketsql.errors import LimitError
from basketsql.options.customers import SequenceOptions
from basketsql.options.keywords import SequenceKeywords
from basketsql.results.kinds import SequencesResult
from basketsql.results.leading import repeats
from basketsql.results.listing import Listing
from basketsql.runs.run import running
from basketsql.runs.workspace import Table, Workspace
from basketsql.sequential.levels import SequenceLoop
from basketsql.sequential.loading import Timelines, load
from basketsql.sequential.maximal import maximal
from basketsql.sqlgen.fragments import Sql


@SequenceOptions.documents
def sequences(source: Any, *, db: Any = None, **options: Unpack[SequenceKeywords]) -> SequencesResult:
    """Find frequent sequences of purchases, and rules from their earlier visits to their last.

    source: A table or view, a SELECT, a file or glob, a DuckDB relation, or a data frame.
    db: A DuckDB file's path or an open connection. Left out, it is an in-memory DuckDB.
    """
    parsed = SequenceOptions.parse(options)
    with running("sequences", source, db, parsed) as run:
        workspace = run.workspace
        workspace.duckdb("sequences")
        run.reserve(["sequences", "sequence_rules", "sequence_items"])
        timelines = load(workspace, source, parsed)
        run.expect({"item": workspace.column(timelines.names, "item")})
        customers = timelines.overview.baskets
        run.check_drop(timelines.overview.load, customers=customers)
        min_count = max(parsed.count_floor, math.ceil(parsed.support * customers))
        with workspace.engine.tuned():
            loop = SequenceLoop(workspace, timelines, parsed, min_count)
            loop.run()
            found = workspace.subquery("sequences/maximal.all_levels", levels=loop.levels)
            kept = found
            if parsed.keep == "maximal":
                kept = maximal(workspace, loop.levels, has_max_gap=parsed.max_gap is not None)
            lookups = workspace.table("results/lookups", items=timelines.codes, names=timelines.names)
            known = {"lookups": lookups, "total": customers}
            rules = _rules(workspace, found, customers, parsed)
            reversed = _reverse_counts(workspace, timelines, loop, rules)
            tables = {
                "sequences": workspace.table("sequences/sequences", found=kept, **known),
                "sequence_rules": workspace.table("sequences/rules", rules=rules, reversed=reversed, **known),
                "sequence_items": workspace.table(
                    "sequences/items",
                    level=loop.levels[0],
                    codes=timelines.codes,
                    names=timelines.names,
                    total=customers,
                ),
            }
        if customers and not (rules.rows if parsed.rules else loop.levels[0].rows):
            workspace.warn(_hint(workspace, timelines, loop, min_count, parsed))
        listings = {
            name.removeprefix("sequence_"): Listing.of(workspace, name, table)
            for name, table in tables.items()
        }
        listings["repeats"] = repeats(listings["rules"])
        figures = {"rows": timelines.overview.rows, "customers": customers, "min_count": min_count}
        counts = {"sequences": tables["sequences"].rows, "rules": rules.rows, "levels": loop.figures}
        return run.finish(SequencesResult, listings, figures | counts)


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
    for batch in loop.batches(sides):
        with loop.reaching(holding, batch, wanted) as (_, reach):
            counts = workspace.extend(
                counts, "sequences/reverse_counts", reach=reach, holding=holding, wanted=wanted
            )
    assert counts is not None
    return counts


def _hint(
    workspace: Workspace, timelines: Timelines, loop: SequenceLoop, min_count: int, options: SequenceOptions
) -> str:
    threshold = " or ".join(options.given("min_support", "min_count")) or "min_support"
    if loop.levels[0].rows:
        narrowing = options.given("min_lift", "min_gap", "max_gap", "max_span", "max_length")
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

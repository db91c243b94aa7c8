"""`compare`: how rules moved between two sets of baskets."""

from dataclasses import replace
from typing import Any, Unpack

from basketsql.changes.recounting import Recount
from basketsql.errors import InputError
from basketsql.findings.finding import find
from basketsql.mining import hints
from basketsql.mining.loading import load
from basketsql.mining.searching import search
from basketsql.options.keywords import CompareKeywords
from basketsql.options.mining import CompareOptions
from basketsql.results.columns import TABLES
from basketsql.results.kinds import CompareResult
from basketsql.results.listing import Listing
from basketsql.runs.run import running
from basketsql.runs.workspace import Table, Workspace
from basketsql.sources.layouts import TEXT, open_baskets
from basketsql.sources.source import Source, Term
from basketsql.sqlgen.expressions import Expression
from basketsql.sqlgen.fragments import Sql

_PERIODS = ("before", "after")


@CompareOptions.documents
def compare(source: Any, *, db: Any = None, **options: Unpack[CompareKeywords]) -> CompareResult:
    """Find the rules of two periods, count each in both, and test what changed.

    source: A table or view, a SELECT, a file or glob, a DuckDB relation, or a data frame.
    db: A DuckDB file's path or connection, a postgresql:// URL or psycopg connection, or a SparkSession or
        sc:// URL. Left out, it is an in-memory DuckDB.
    """
    parsed = CompareOptions.parse(options)
    with running("compare", source, db, parsed) as run:
        workspace = run.workspace
        run.reserve(["changes"])
        opened, parsed = open_baskets(workspace, source, parsed, predicates=(parsed.before, parsed.after))
        if parsed.value:
            opened.require_number("value", opened.term("value", parsed.value))
        parsed = replace(parsed, keep="all", value=None, measures=())
        table, record = TABLES["changes"], run.record
        loaded = load(opened, parsed, table.required(), _period(opened, parsed))
        coded, by = loaded.coded, loaded.coded.layout.segment_names[:-1]
        types, columns = loaded.stored_types(workspace)
        run.expect(types, {name: columns[name] for name in by})
        segments = workspace.table(
            "compare/periods.segments", layout=coded.layout, segments=coded.overview.segments
        )
        baskets = _baskets_by_period(workspace, segments, parsed)
        # A period with no baskets has got this far only with allow_empty.
        if all(baskets.values()) or not coded.overview.baskets:
            run.check_drop(coded.overview.load, **baskets)
        names = table.segment_names(by, record)
        with workspace.engine.tuned():
            shared = workspace.row("compare/periods.overlap", layout=coded.layout)["baskets"]
            if shared:
                workspace.warn(
                    f"baskets in both periods: {shared:,}; the tests need different baskets, so change is "
                    f"NULL; if receipt numbers are reused, add the store or day to basket"
                )
            answer = search(workspace, coded, loaded.facts, parsed)
            findings = find(workspace, coded, loaded.facts, answer, parsed).ranked
            recount = Recount(
                workspace, coded, answer, segments, findings, has_customers=bool(parsed.customer)
            )
            changes = recount.changes(names, None if shared else parsed.significance)
            if not changes.rows and coded.overview.baskets:
                workspace.warn(
                    loaded.hint or hints.for_rules(workspace, coded, answer.frequent.itemsets, parsed)
                )
        figures = {"rows": coded.overview.rows, "baskets": coded.overview.baskets, **baskets}
        figures |= {"shared_baskets": shared, "min_count": answer.least_count(coded, parsed)}
        figures |= {"changes": changes.rows, **workspace.row("output/changes.totals", changes=changes)}
        return run.finish(
            CompareResult,
            {"changes": Listing.of(workspace, "changes", changes, names)},
            {**figures, "levels": answer.frequent.levels},
        )


def _period(source: Source, options: CompareOptions) -> Term:
    tests = {name: source.predicate(name, getattr(options, name)) for name in _PERIODS}
    sql = source.workspace.render(
        "compare/periods.of_row",
        **{name: test.sql if test else Sql("false") for name, test in tests.items()},
    )
    # The rows are read again to recount, so they must be copied.
    return Term(Expression(sql, is_repeatable=False), TEXT)


def _baskets_by_period(workspace: Workspace, segments: Table, options: CompareOptions) -> dict[str, int]:
    totals = workspace.row("compare/periods.totals", segments=segments)
    for name in _PERIODS:
        if not totals[f"baskets_{name}"] and not options.allow_empty:
            raise InputError(f"no basket meets {name}; if that is expected, use allow_empty")
    if (lonely := totals.pop("one_sided")) and options.by:
        workspace.warn(f"segments with baskets in only one period, whose z is NULL: {lonely:,}")
    return totals

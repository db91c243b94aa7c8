"""Finds the rules of two periods, counts each in both, and tests what changed."""

from dataclasses import replace
from typing import Any

from basketsql.commands.compare import CompareOptions
from basketsql.commands.compare.recounting import recounted
from basketsql.commands.compare.tables import CHANGES
from basketsql.core import find, hints, load, names_given, search
from basketsql.errors import InputError
from basketsql.runs import Result, Run
from basketsql.sources import TEXT, Layout, Source, Term, dates_of, open_baskets, read_layout
from basketsql.workspace import Expression, Sql, Table, Workspace

_PERIODS = ("before", "after")


def work(run: Run[CompareOptions]) -> Result:
    workspace = run.workspace
    source, options = open_baskets(
        workspace, run.source, run.options, (run.options.before, run.options.after)
    )
    if options.value:
        source.require_number("value", source.term("value", options.value))
    options = replace(options, keep="all", value=None, measures=())
    named, period = names_given(workspace, options), (_period(source, options), "compare/periods.rows")
    with run.reading() as look_over:
        layout = read_layout(source, options, CHANGES.required(), period)
        overview = look_over(layout, exact=options.needs_exact_counts, is_guarded=False)
        copies = workspace.read_by(layout.rows)
        coded = load(workspace, layout, overview, options, named, keep=copies)
    by = layout.segment_names[:-1]
    run.expect(layout, coded.overview, by)
    segments = workspace.table("compare/periods.segments", layout=layout, segments=overview.segments)
    baskets = _baskets_by_period(workspace, segments, options)
    # A period with no baskets has got this far only with allow_empty.
    if all(baskets.values()) or not overview.baskets:
        run.check_drop(baskets)

    with workspace.engine.tuned():
        shared = workspace.row("compare/periods.overlap", layout=layout)["baskets"]
        if shared:
            workspace.warn(
                f"baskets in both periods: {shared:,}; the tests need different baskets, so change is "
                f"NULL; if receipt numbers are reused, add the store or day to basket"
            )
        answer = search(coded, options)
        findings = find(answer)
        listings = recounted(answer, segments, findings, None if shared else options.significance)
        changes = listings[CHANGES]
        if not changes.count() and overview.baskets:
            workspace.warn(coded.hint or hints.for_rules(coded, answer.frequent.itemsets, options))

    figures: dict[str, Any] = {"rows": overview.rows, "baskets": overview.baskets, **baskets}
    figures |= {f"dates_{name}": _dates(workspace, layout, name) for name in _PERIODS if layout.calendar}
    figures |= {"shared_baskets": shared, **answer.thresholds}
    figures |= {"changes": changes.count(), **workspace.row("compare/screen.totals", changes=changes.table)}
    return run.finish(listings, {**figures, "levels": answer.frequent.levels})


def _period(source: Source, options: CompareOptions) -> Term:
    tests = {name: source.predicate(name, getattr(options, name)) for name in _PERIODS}
    sql = source.workspace.render(
        "compare/periods.of_row", **{name: test.sql if test else Sql("false") for name, test in tests.items()}
    )
    # The rows are read again to recount, so they must be copied.
    return Term(Expression(sql, is_repeatable=False), TEXT)


def _dates(workspace: Workspace, layout: Layout, period: str) -> list[str] | None:
    inside = workspace.render("compare/periods.is_in", layout=layout, period=period)
    return dates_of(workspace, layout.rows, Sql("basket_day"), inside)


def _baskets_by_period(workspace: Workspace, segments: Table, options: CompareOptions) -> dict[str, int]:
    totals = workspace.row("compare/periods.totals", segments=segments)
    for name in _PERIODS:
        if not totals[f"baskets_{name}"] and not options.allow_empty:
            within = " within window and as_of" * bool(options.given("window", "as_of"))
            raise InputError(f"no basket{within} meets {name}; if that is expected, use allow_empty")
    if (lonely := totals.pop("one_sided")) and options.by:
        workspace.warn(f"segments with baskets in only one period, whose z is NULL: {lonely:,}")
    return totals

"""`compare`: how rules moved between two sets of baskets."""

from dataclasses import replace
from typing import Any, Unpack

from basketsql.errors import InputError
from basketsql.mining import hints
from basketsql.mining.answer import Answer
from basketsql.mining.bitmaps import count_itemsets
from basketsql.mining.coding import Coded, counted_items, pack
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
    """Find the rules of two periods, count each in both, and test how its association changed.

    source: A table or view, a SELECT, a file or glob, a DuckDB relation, or a data frame.
    db: A DuckDB file's path or an open connection. Left out, it is an in-memory DuckDB.
    """
    parsed = CompareOptions.parse(options)
    with running("compare", source, db, parsed) as run:
        workspace = run.workspace
        workspace.duckdb("compare")
        if unused := parsed.given("keep", "value", "measures"):
            workspace.warn(
                f"compare has no column for these options, and leaves them out: {', '.join(unused)}"
            )
            parsed = replace(parsed, keep="all", value=None, measures=())
        run.reserve(["changes"])
        opened, parsed = open_baskets(workspace, source, parsed, predicates=(parsed.before, parsed.after))
        loaded = load(opened, parsed, TABLES["changes"].names(), _period(opened, parsed))
        coded = loaded.coded
        types, segments = loaded.stored_types(workspace)
        run.expect(types, {name: segments[name] for name in coded.layout.segment_names[:-1]})
        baskets = _baskets_by_period(workspace, coded, parsed)
        with workspace.engine.tuned():
            answer = search(workspace, coded, loaded.facts, parsed)
            frequent, changes = answer.frequent, _recount(workspace, coded, answer)
            if not changes.rows and coded.overview.baskets:
                workspace.warn(loaded.hint or hints.for_rules(workspace, coded, frequent.itemsets, parsed))
        listing = Listing.of(workspace, "changes", changes, coded.layout.segment_names[:-1])
        figures = {"rows": coded.overview.rows, "baskets": coded.overview.baskets, **baskets}
        figures |= {"min_count": answer.min_count} if answer.min_count else {}
        return run.finish(
            CompareResult,
            {"changes": listing},
            {**figures, "changes": changes.rows, "levels": frequent.levels},
        )


def _period(source: Source, options: CompareOptions) -> Term:
    tests = {name: source.predicate(name, getattr(options, name)) for name in _PERIODS}
    sql = source.workspace.render(
        "compare/probes.period_of_row",
        **{name: test.sql if test else Sql("false") for name, test in tests.items()},
    )
    return Term(Expression(sql, is_repeatable=False), TEXT)


def _baskets_by_period(workspace: Workspace, coded: Coded, options: CompareOptions) -> dict[str, int]:
    rows = workspace.rows("compare/probes.totals", layout=coded.layout, segments=coded.overview.segments)
    baskets = {row["period"]: row["baskets"] for row in rows}
    for name in _PERIODS:
        if not baskets.get(name) and not options.allow_empty:
            raise InputError(f"no basket meets {name}; if that is expected, use allow_empty")
    return {f"baskets_{name}": baskets.get(name, 0) for name in _PERIODS}


def _recount(workspace: Workspace, coded: Coded, answer: Answer) -> Table:
    layout, overview = coded.layout, coded.overview
    segments = workspace.table("compare/segments", layout=layout, segments=overview.segments)
    lookups = workspace.table("results/lookups", items=coded.items, names=coded.names)
    if layout.segments > 1 and (
        lonely := workspace.row("compare/probes.one_sided", segments=segments)["segments"]
    ):
        workspace.warn(f"segments with baskets in only one period, whose z is NULL: {lonely:,}")
    rules = workspace.table(
        "compare/rules", lattice=answer.lattice.table, rules=answer.rules, segments=segments, lookups=lookups
    )
    known = {"layout": layout, "segments": segments, "rules": rules}
    codes = workspace.table("compare/codes", names=coded.names, counts=overview.counts, **known)
    packed = pack(workspace, layout, overview, codes, has_ids=False)
    items, shape = counted_items(workspace, codes, packed.baskets, is_merged=packed.is_merged)
    both = replace(coded, items=items, baskets=packed.baskets, is_merged=packed.is_merged, shape=shape)
    itemsets = workspace.table("compare/itemsets", items=items, **known)
    counts = count_itemsets(workspace, both, itemsets)
    return workspace.table("compare/changes", itemsets=itemsets, counts=counts, lookups=lookups, **known)

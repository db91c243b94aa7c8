"""`mine`: frequent itemsets and association rules."""

from typing import Any, Unpack

from basketsql.findings.finding import Findings, find
from basketsql.findings.news import of_night
from basketsql.mining import hints, tables
from basketsql.mining.loading import load
from basketsql.mining.searching import search
from basketsql.options.keywords import MineKeywords
from basketsql.options.mining import MineOptions
from basketsql.results.columns import TABLES
from basketsql.results.kinds import MineResult
from basketsql.runs.run import Run, running
from basketsql.runs.workspace import Workspace
from basketsql.sources.layouts import open_baskets


@MineOptions.documents
def mine(source: Any, *, db: Any = None, **options: Unpack[MineKeywords]) -> MineResult:
    """Find frequent itemsets and association rules.

    source: A table or view, a SELECT, a file or glob, a DuckDB relation, or a data frame.
    db: A DuckDB file's path or connection, a postgresql:// URL or psycopg connection, or a SparkSession or
        sc:// URL. Left out, it is an in-memory DuckDB.
    """
    parsed = MineOptions.parse(options)
    with running("mine", source, db, parsed) as run:
        return mine_on(run, source, parsed)


def _distinctive(workspace: Workspace, findings: Findings) -> dict[str, int]:
    judged = findings.elsewhere
    return workspace.row("findings/elsewhere.total", judged=judged) if judged else {"distinctive": 0}


def mine_on(run: Run, source: Any, options: MineOptions) -> MineResult:
    workspace = run.workspace
    run.reserve([*tables.SUFFIXES, *(["parents"] if options.taxonomy else [])])
    taken = tuple(name for suffix in tables.EXACT_TABLES for name in TABLES[suffix].names(run.record))
    opened, options = open_baskets(workspace, source, options)
    loaded = load(opened, options, taken)
    coded, facts, overview = loaded.coded, loaded.facts, loaded.coded.overview
    run.check_drop(overview.load, baskets=overview.baskets)
    if options.into:
        run.expect(*loaded.stored_types(workspace))
    with workspace.engine.tuned():
        answer = search(workspace, coded, facts, options).with_evidence(workspace, coded, facts)
        findings = find(workspace, coded, facts, answer, options)
        decoder = tables.Decoder(workspace, coded, answer, findings, options)
        listings = {"items": decoder.items(), "itemsets": decoder.itemsets(), **decoder.rules(facts)}
        for_bi_tools = decoder.for_bi_tools(listings["rules"]) if options.into else []
        night = None
        if run.published:
            listing = next(each for each in (*listings.values(), *for_bi_tools) if each.suffix == "findings")
            night = of_night(workspace, run.published, run.record, coded, facts, answer, listing, options)
        on_demand = decoder.on_demand(listings["rules"])
        if loaded.hint:
            workspace.warn(loaded.hint)
        elif options.rules and not answer.rules.rows and overview.baskets:
            workspace.warn(hints.for_rules(workspace, coded, answer.frequent.itemsets, options))
    figures = {
        "rows": overview.rows,
        "baskets": overview.baskets,
        "min_count": answer.least_count(coded, options),
        "itemsets": listings["itemsets"].count(),
        "rules": answer.rules.rows,
        **({"findings": findings.ranked.rows if findings.ranked else 0} if options.has_findings else {}),
        **(_distinctive(workspace, findings) if coded.pooled else {}),
        **(night.figures if night else {}),
        "levels": answer.frequent.levels,
        "strategies": answer.frequent.strategies,
    }
    return run.finish(
        MineResult, {**listings, **on_demand}, figures, for_bi_tools, night.history if night else None
    )

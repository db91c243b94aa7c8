"""Finds the itemsets, the rules and the findings, and tells what is new since the last run."""

from typing import Any

from basketsql.commands.mine import MineOptions
from basketsql.commands.mine.decoding import Decoder
from basketsql.commands.mine.news import of_night
from basketsql.commands.mine.tables import FINDINGS, HISTORY, ITEMS, ITEMSETS, PAIRS, RULE_ITEMS, RULES
from basketsql.core import find, hints, load, names_given, search
from basketsql.runs import Result, Run
from basketsql.sources import open_baskets, read_layout


def work(run: Run[MineOptions]) -> Result:
    workspace = run.workspace
    # These tables put nothing in front of a `by` column that has one of their names.
    taken = tuple(
        name for kind in (ITEMS, ITEMSETS, RULES, RULE_ITEMS, PAIRS) for name in kind.names(run.record)
    )
    source, options = open_baskets(workspace, run.source, run.options)
    named = names_given(workspace, options)
    with run.reading() as look_over:
        layout = read_layout(source, options, taken)
        loaded = load(workspace, layout, look_over(layout, exact=options.needs_exact_counts), options, named)
    coded, facts, overview = loaded.coded, loaded.facts, loaded.coded.overview
    run.expect(layout, overview, layout.segment_names)

    with workspace.engine.tuned():
        answer = search(workspace, coded, facts, options).with_evidence(workspace, coded, facts)
        findings = find(workspace, coded, facts, answer, options)
        decoder = Decoder(workspace, coded, answer, findings, options)
        listings = {ITEMS: decoder.items(), ITEMSETS: decoder.itemsets(), **decoder.rules(facts)}
        for_bi_tools = decoder.for_bi_tools(listings[RULES]) if options.into else {}
        listing = (listings | for_bi_tools).get(FINDINGS)
        night = (
            of_night(workspace, run.published, run.record, coded, facts, answer, listing, options)
            if run.published and listing
            else None
        )
        if loaded.hint:
            workspace.warn(loaded.hint)
        elif options.rules and not answer.rules.rows and overview.baskets:
            workspace.warn(hints.for_rules(workspace, coded, answer.frequent.itemsets, options))

    figures: dict[str, Any] = {
        "rows": overview.rows,
        "baskets": overview.baskets,
        "min_count": answer.least_count(coded, options),
        "itemsets": listings[ITEMSETS].count(),
        "rules": answer.rules.rows,
    }
    if options.has_findings:
        figures["findings"] = findings.ranked.rows if findings.ranked else 0
    if coded.pooled:
        judged = findings.elsewhere
        figures |= workspace.row("findings/elsewhere.total", judged=judged) if judged else {"distinctive": 0}
    figures |= night.figures if night else {}
    figures |= {"levels": answer.frequent.levels, "strategies": answer.frequent.strategies}
    additions = {HISTORY: night.history.addition} if night else None
    return run.finish(
        {**listings, **decoder.on_demand(listings[RULES])}, figures, for_bi_tools.values(), additions
    )

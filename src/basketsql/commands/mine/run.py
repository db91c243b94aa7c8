"""Finds the itemsets, the rules and the findings, and tells what is new since the last run."""

from typing import Any

from basketsql.commands.mine import MineOptions
from basketsql.commands.mine.decoding import Decoder
from basketsql.commands.mine.flavours import Flavours
from basketsql.commands.mine.news import of_night
from basketsql.commands.mine.tables import (
    DAYS,
    FINDINGS,
    HISTORY,
    ITEMS,
    ITEMSETS,
    PAIRS,
    RULE_ITEMS,
    RULES,
    THEMES,
)
from basketsql.core import find, hints, load, names_given, search
from basketsql.declarations import ResultTable
from basketsql.runs import Result, Run
from basketsql.sources import open_baskets, read_layout


def work(run: Run[MineOptions]) -> Result:
    workspace = run.workspace
    # These tables put nothing in front of a `by` column that has one of their names.
    taken = tuple(
        name for kind in (ITEMS, ITEMSETS, RULES, RULE_ITEMS, PAIRS) for name in kind.required(run.record)
    )
    source, options = open_baskets(workspace, run.source, run.options)
    named, flavours = names_given(workspace, options), Flavours(source, options)
    with run.reading() as look_over:
        layout = read_layout(source, options, taken)
        overview = look_over(layout, exact=options.needs_exact_counts)
        coded = load(workspace, layout, overview, options, named, keep=[flavours.families])
    overview = coded.overview
    run.expect(layout, overview, layout.segment_names)

    with workspace.engine.tuned():
        answer = search(coded, options)
        findings = find(answer)
        flavours.judge(answer, findings)
        found = findings.ranked.rows if findings.ranked else 0
        decoder, news = Decoder(answer, findings), None
        for kind in decoder.kinds:
            if _is_wanted_now(run, kind, has_findings=bool(findings.ranked)):
                decoder.stored(kind)
        itemsets = decoder.count_itemsets()
        if run.published:
            listing = decoder.stored(FINDINGS)
            news = of_night(run.published, run.night, run.record, answer, listing, options.keep_history)
        if coded.hint:
            workspace.warn(coded.hint)
        elif options.rules and overview.baskets and not (answer.rules.rows or found):
            workspace.warn(hints.for_rules(coded, answer.frequent.itemsets, options))

    figures: dict[str, Any] = {
        "rows": overview.rows,
        "baskets": overview.baskets,
        **answer.thresholds,
        "itemsets": itemsets,
        "rules": answer.rules.rows,
    }
    if options.has_findings:
        figures["findings"] = found
    if options.has_findings and options.allows_for_columns:
        allowed = [*([layout.calendar.column] if layout.calendar else []), *layout.allowed]
        figures["explained"] = dict.fromkeys(allowed, 0) | findings.explained
    if findings.seasons:
        figures |= workspace.row("findings/seasons.total", seasons=findings.seasons)
    if coded.pooled:
        judged = findings.elsewhere
        figures |= workspace.row("findings/elsewhere.total", judged=judged) if judged else {"distinctive": 0}
    figures |= news.figures if news else {}
    figures |= {"levels": answer.frequent.levels, "strategies": answer.frequent.strategies}
    additions = {HISTORY: news.history.addition} if news else None
    return run.finish(decoder.on_demand(), figures, additions)


def _is_wanted_now(run: Run[MineOptions], kind: ResultTable, *, has_findings: bool) -> bool:
    """The rest wait until someone reads them. Decoding and weighing every rule can be most of a run."""
    if run.published and not run.night.is_backfill:
        return True
    if kind in (ITEMSETS, RULES):
        return not run.workspace.engine.keeps_scratch
    return kind in (ITEMS, DAYS) or (kind in (FINDINGS, THEMES) and has_findings)

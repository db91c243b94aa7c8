"""`mine`: frequent itemsets and association rules."""

import math
from typing import Any

from basketsql.mining import hints, tables
from basketsql.mining.census import take_census
from basketsql.mining.coding import Coded, code_baskets
from basketsql.mining.lattice import build_lattice
from basketsql.mining.levels import LevelLoop
from basketsql.mining.named_items import names_in
from basketsql.mining.rules import find_rules
from basketsql.options.mining import MineOptions
from basketsql.result import Result
from basketsql.run import Run, running
from basketsql.sources.layouts import open_baskets, read_layout
from basketsql.sources.support_table import read_supports
from basketsql.workspace import Workspace, log


@MineOptions.documents
def mine(source: Any, *, db: Any = None, **options: Any) -> Result:
    """Find frequent itemsets and association rules.

    source: A table or view, a SELECT, a file or glob, a DuckDB relation, or a data frame.
    db: A DuckDB file's path or an open connection. Left out, it is an in-memory DuckDB.
    """
    parsed = MineOptions.parse(options)
    with running("mine", source, db, parsed) as run:
        return mine_on(run, source, parsed)


def _load(workspace: Workspace, source: Any, options: MineOptions) -> tuple[Coded, str | None]:
    """Everything that reads the source, in one snapshot."""
    opened = open_baskets(workspace, source, options)
    supports = options.item_support
    named = names_in(
        item_support=read_supports(workspace, supports) if isinstance(supports, str) else supports,
        **{
            name: getattr(options, name)
            for name in ("class_support", "exclude", "antecedent", "consequent", "containing")
        },
    )
    with workspace.engine.transaction():
        layout = read_layout(opened, options)
        tables.refuse_clashes(layout)
        with workspace.engine.tuned():
            exact = bool(options.given("support_ratio", "max_item_support"))
            census = take_census(workspace, layout, options, exact=exact)
            log.info("read %s rows in %s baskets", f"{census.rows:,}", f"{census.baskets:,}")
            coded = code_baskets(workspace, layout, census, options, named)
            hint = hints.for_items(workspace, coded, options)
    workspace.drop_all(
        keep=[coded.census.segments, coded.census.counts, coded.items, coded.names, coded.baskets]
    )
    workspace.cleanup.close()
    return coded, hint


def mine_on(run: Run, source: Any, options: MineOptions) -> Result:
    run.reserve(tables.SUFFIXES)
    coded, hint = _load(run.workspace, source, options)
    workspace, census = run.workspace, coded.census
    decoder = tables.Decoder(workspace, coded)
    with workspace.engine.tuned():
        frequent = LevelLoop(workspace, coded, options).run()
        found = frequent.itemsets
        is_sifted = bool(options.containing) and not options.containing_leads
        lattice = build_lattice(workspace, coded, found, options, is_needed=options.rules or is_sifted)
        if lattice.table.rows:
            found = workspace.subquery("results/found", lattice=lattice.table)
        rules = find_rules(workspace, coded, lattice, frequent.tally, options)
        listings = {
            "items": decoder.items(found if options.heads_differ else None),
            "itemsets": decoder.itemsets(found, None)
            if is_sifted
            else decoder.itemsets(frequent.plain, frequent.with_extras),
            "rules": decoder.rules(lattice, rules),
        }
        for_bi_tools = decoder.for_bi_tools(found, listings["rules"]) if options.into else {}
        if not hint and options.rules and not rules.rows and census.baskets:
            hint = hints.for_rules(workspace, coded, found, options)
    if hint:
        workspace.warn(hint)
    figures = {
        "rows": census.rows,
        "baskets": census.baskets,
        "min_count": max(options.count_floor, math.ceil(options.support * census.smallest_segment)),
        "itemsets": listings["itemsets"].table.rows,
        "rules": rules.rows,
        "levels": frequent.levels,
        "strategies": frequent.strategies,
    }
    return run.finish(listings, figures, for_bi_tools)

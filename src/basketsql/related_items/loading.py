"""Everything that `related` reads from its source, in one snapshot."""

from dataclasses import dataclass, replace
from typing import Any

from basketsql.errors import InputError
from basketsql.mining.coding import Coded, code_baskets
from basketsql.mining.evidence import summing_type
from basketsql.mining.named_items import names_in
from basketsql.mining.overview import take_overview
from basketsql.options.actions import RelatedOptions
from basketsql.options.mining import MineOptions
from basketsql.runs.workspace import Table, Workspace, log
from basketsql.sources.layouts import Layout, named_terms, numbered, open_baskets, read_layout
from basketsql.sqlgen.fragments import Sql


@dataclass(frozen=True)
class Sales:
    """The tables are those of sql/related/reading.sql and holdout.sql. What was not asked for is None."""

    coded: Coded
    # By the name of each level's column, nearest first.
    parents: dict[str, Table]
    holdings: Table | None
    item_values: Table | None
    value_type: Sql | None
    held_out: Table | None


def _one_side(workspace: Workspace, layout: Layout, *, is_held_out: bool) -> Layout:
    rows, own_items, entries = (
        workspace.subquery("baskets/holdout.one_side", relation=relation, is_held_out=is_held_out)
        for relation in (layout.rows, layout.own_items, layout.entries)
    )
    return replace(layout, rows=rows, own_items=own_items, entries=entries)


def _has_rows(workspace: Workspace, layout: Layout) -> bool:
    first = workspace.subquery("lib/relations.select", relation=layout.rows, limit=1)
    return bool(workspace.row("lib/relations.row_count", table=first)["total"])


def _sales(
    workspace: Workspace, whole: Layout, levels: list[str], options: RelatedOptions, mining: MineOptions
) -> Sales:
    layout = _one_side(workspace, whole, is_held_out=False) if options.holdout else whole
    if options.holdout and not _has_rows(workspace, layout) and _has_rows(workspace, whole):
        raise InputError("holdout: every row meets it, so there is nothing to learn from")
    overview = take_overview(workspace, layout, mining, exact=False)
    log.info("read %s rows in %s baskets", f"{overview.rows:,}", f"{overview.baskets:,}")
    # Without a customer or a value, the baskets need no ids.
    plain = replace(mining, customer=None, value=None)
    coded = code_baskets(workspace, layout, overview, plain, names_in(exclude=options.exclude))
    held_out = None
    if options.holdout:
        later = _one_side(workspace, whole, is_held_out=True)
        held_out = workspace.table(
            "related/holdout.held_out", layout=later, counts=overview.counts, items=coded.items
        )
        if not held_out.rows and overview.baskets:
            cause = "none of its baskets has two items" if _has_rows(workspace, later) else "no row meets it"
            raise InputError(f"holdout: {cause}, so there is no item to hide")
    known = {"layout": layout, "items": coded.items}
    parents = {
        name: workspace.table("related/reading.parents", level=level, **known)
        for level, name in enumerate(levels, 1)
    }
    type = summing_type(workspace, layout) if options.value else None
    holdings = workspace.table("related/reading.holdings", type=type, **known) if options.customer else None
    item_values = None
    if type:
        entries = workspace.subquery("baskets/coded_entries", layout=layout, codes=coded.items)
        item_values = workspace.table(
            "related/reading.item_values", layout=layout, entries=entries, type=type
        )
    return Sales(coded, parents, holdings, item_values, type, held_out)


def load(workspace: Workspace, source: Any, options: RelatedOptions) -> Sales:
    opened, mining = open_baskets(workspace, source, options.as_mining(), predicates=(options.holdout,))
    # Here parents are facts about an item, and not items themselves.
    mining = replace(mining, taxonomy=())
    parents = named_terms(opened, "taxonomy", options.taxonomy)
    for name in parents.keys() & {"item", "popular"}:
        raise InputError(f"taxonomy: {name!r} is also a basis; rename it, as in '{name} AS parent_{name}'")
    also = numbered("parent", parents.values())
    with workspace.engine.transaction():
        layout = read_layout(opened, mining, (), also=also, holdout=options.holdout)
        with workspace.engine.tuned():
            known = replace(options, holdout=None) if opened.is_blank else options
            sales = _sales(workspace, layout, list(parents), known, mining)
    workspace.drop(layout.rows)
    workspace.cleanup.close()
    return sales

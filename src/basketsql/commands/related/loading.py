"""Everything that `related` reads from its source, in one snapshot."""

from dataclasses import dataclass, replace
from functools import partial

from basketsql.commands.related import RelatedOptions
from basketsql.core import Coded, code_baskets, names_in, summing_type
from basketsql.errors import InputError
from basketsql.runs import Run
from basketsql.sources import Layout, named_terms, numbered, one_side, open_baskets, read_layout
from basketsql.workspace import Sql, Table, Workspace


@dataclass(frozen=True)
class Sales:
    """The tables are those of related/reading.sql and holdout.sql. What was not asked for is None."""

    coded: Coded
    # By the name of each level's column, nearest first.
    parents: dict[str, Table]
    holdings: Table | None
    item_values: Table | None
    value_type: Sql | None
    held_out: Table | None


def _has_rows(workspace: Workspace, layout: Layout) -> bool:
    first = workspace.subquery("lib/relations.select", relation=layout.rows, limit=1)
    return bool(workspace.row("lib/relations.row_count", table=first)["total"])


def _held_out(workspace: Workspace, whole: Layout, coded: Coded) -> Table:
    later = whole.narrowed(partial(one_side, workspace, is_held_out=True))
    held_out = workspace.table(
        "related/holdout.held_out", layout=later, counts=coded.overview.counts, items=coded.items
    )
    if not held_out.rows and coded.overview.baskets:
        cause = "none of its baskets has two items" if _has_rows(workspace, later) else "no row meets it"
        raise InputError(f"holdout: {cause}, so there is no item to hide")
    return held_out


def _sales(coded: Coded, levels: list[str], options: RelatedOptions, held_out: Table | None) -> Sales:
    workspace = coded.workspace
    layout = coded.layout
    known = {"layout": layout, "items": coded.items}
    parents = {
        name: workspace.table("related/reading.parents", level=level, **known)
        for level, name in enumerate(levels, 1)
    }
    type = summing_type(workspace, layout) if options.value else None
    holdings = workspace.table("related/reading.holdings", type=type, **known) if options.customer else None
    item_values = None
    if type:
        entries = workspace.subquery("coding/coded_entries", layout=layout, codes=coded.items)
        item_values = workspace.table(
            "related/reading.item_values", layout=layout, entries=entries, type=type
        )
    return Sales(coded, parents, holdings, item_values, type, held_out)


def load(run: Run[RelatedOptions]) -> Sales:
    workspace, options = run.workspace, run.options
    source, mining = open_baskets(workspace, run.source, options.as_mining(), (options.holdout,))
    # Here parents are facts about an item, and not items themselves.
    mining = replace(mining, taxonomy=())
    parents = named_terms(source, "taxonomy", options.taxonomy)
    for name in parents.keys() & {"item", "popular"}:
        raise InputError(f"taxonomy: {name!r} is also a basis; rename it, as in '{name} AS parent_{name}'")
    with run.reading() as look_over:
        layout = whole = read_layout(
            source, mining, also=numbered("parent", parents.values()), holdout=options.holdout
        )
        if has_holdout := "is_held_out" in whole.carried:
            layout = whole.narrowed(partial(one_side, workspace))
            if not _has_rows(workspace, layout) and _has_rows(workspace, whole):
                raise InputError("holdout: every row meets it, so there is nothing to learn from")
        # Without a customer or a value, the baskets need no ids.
        plain = replace(mining, customer=None, value=None)
        coded = code_baskets(workspace, layout, look_over(layout), plain, names_in(exclude=options.exclude))
        held_out = _held_out(workspace, whole, coded) if has_holdout else None
        sales = _sales(coded, list(parents), options, held_out)
    workspace.drop(*workspace.read_by(whole.rows))
    return sales

"""All that the miner reads from the source, which must stay as it is meanwhile."""

from collections.abc import Iterable
from dataclasses import replace

from basketsql.core import auto, hints
from basketsql.core.coding import Coded, code_baskets, pool
from basketsql.core.evidence import read_facts
from basketsql.core.named_items import Name, names_in
from basketsql.core.overview import Overview
from basketsql.declarations import MiningOptions
from basketsql.sources import Layout, read_supports
from basketsql.workspace import Table, Workspace

_NAMING_ITEMS = ("class_support", "exclude", "antecedent", "consequent", "containing")


def names_given(workspace: Workspace, options: MiningOptions) -> list[Name]:
    """The items that the options name. It may read a source of its own."""
    supports = options.item_support
    return names_in(
        item_support=read_supports(workspace, supports) if isinstance(supports, str) else supports,
        **{name: getattr(options, name) for name in _NAMING_ITEMS},
    )


def load(
    workspace: Workspace,
    layout: Layout,
    overview: Overview,
    options: MiningOptions,
    named: list[Name],
    keep: Iterable[Table | None] = (),
) -> Coded:
    least = auto.floor(overview, options) if options.is_auto else options.min_count
    coded = code_baskets(workspace, layout, overview, replace(options, min_count=least), named)
    has_others = options.sets_segments_apart and overview.segments.rows > 1
    pooled = pool(coded, has_sizes=options.needs_sizes) if has_others else None
    coded = replace(
        coded, pooled=pooled, facts=read_facts(coded, options), hint=hints.for_items(coded, options)
    )
    parts = (
        part
        for each in (coded, coded.overview, pooled, coded.facts, layout.calendar)
        if each
        for part in vars(each).values()
    )
    workspace.drop_all(keep=[*(part for part in parts if isinstance(part, Table)), *keep])
    return coded

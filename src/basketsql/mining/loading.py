"""Everything that reads the source, in one snapshot."""

import math
from dataclasses import dataclass, replace

from basketsql.engines.base import Column
from basketsql.errors import LimitError
from basketsql.mining import hints
from basketsql.mining.coding import Coded, code_baskets, pool
from basketsql.mining.evidence import BasketFacts, read_facts
from basketsql.mining.named_items import Name, names_in
from basketsql.mining.overview import Overview, take_overview
from basketsql.options.mining import MineOptions
from basketsql.results.columns import Follows
from basketsql.runs.workspace import Workspace, log
from basketsql.sources.layouts import Layout, read_layout
from basketsql.sources.source import Source, Term
from basketsql.sources.support_table import read_supports

_NAMING_ITEMS = ("class_support", "exclude", "antecedent", "consequent", "containing")
# min_support="auto" never goes below one basket in this many: rarer items' pairs cost too much to count.
_RAREST_WITH_AUTO = 50_000


@dataclass(frozen=True)
class Loaded:
    coded: Coded
    facts: BasketFacts
    # Why there can be no rules, where that is plain already.
    hint: str | None

    def stored_types(self, workspace: Workspace) -> tuple[dict[Follows, Column], dict[str, Column]]:
        """The types that the result will have: those that follow an option, and the segments' by name."""
        layout = self.coded.layout
        stored = {column.name: column for column in workspace.columns(self.coded.overview.counts)}
        types: dict[Follows, Column] = {"item": stored["item"]}
        if layout.value_column:
            types["value"] = layout.value_column
        return types, {name: stored[f"segment_{n}"] for n, name in enumerate(layout.segment_names, 1)}


def _coded(
    workspace: Workspace, layout: Layout, overview: Overview, options: MineOptions, named: list[Name]
) -> Coded:
    if not options.is_auto:
        return code_baskets(workspace, layout, overview, options, named)
    floor = max(options.count_floor, math.ceil(overview.baskets / _RAREST_WITH_AUTO))
    while True:
        try:
            return code_baskets(workspace, layout, overview, replace(options, min_count=floor), named)
        except LimitError:  # A basket has too many frequent items.
            floor *= 2


def load(
    source: Source, options: MineOptions, result_columns: tuple[str, ...], period: Term | None = None
) -> Loaded:
    """With a period, each one is mined as a segment, and the layout's rows are kept for a second read."""
    workspace = source.workspace
    supports = options.item_support
    named = names_in(
        item_support=read_supports(workspace, supports) if isinstance(supports, str) else supports,
        **{name: getattr(options, name) for name in _NAMING_ITEMS},
    )
    with workspace.engine.transaction():
        layout = read_layout(source, options, result_columns, period)
        with workspace.engine.tuned():
            exact = bool(options.given("support_ratio", "max_item_support"))
            overview = take_overview(workspace, layout, options, exact=exact)
            log.info("read %s rows in %s baskets", f"{overview.rows:,}", f"{overview.baskets:,}")
            coded = _coded(workspace, layout, overview, options, named)
            if options.sets_segments_apart and overview.segments.rows > 1:
                coded = replace(coded, pooled=pool(workspace, coded, has_sizes=options.needs_sizes))
            loaded = Loaded(
                coded, read_facts(workspace, coded, options), hints.for_items(workspace, coded, options)
            )
    kept = [
        coded.overview.segments,
        coded.overview.counts,
        coded.items,
        coded.names,
        coded.baskets,
        coded.ancestry,
        coded.pooled.baskets if coded.pooled else None,
    ]
    copies = [table for table in workspace.tables() if period and table in layout.rows]
    workspace.drop_all(keep=[*kept, *vars(loaded.facts).values(), *copies])
    workspace.cleanup.close()
    return loaded

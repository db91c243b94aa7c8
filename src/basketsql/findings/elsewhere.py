"""Tells which findings are special to their segment."""

from dataclasses import replace

from basketsql.findings.expecting import count_in_bands
from basketsql.mining.bitmaps import count_itemsets
from basketsql.mining.coding import Coded, Packed, counted_items
from basketsql.mining.lattice import Lattice
from basketsql.options.mining import MineOptions
from basketsql.runs.workspace import Table, Workspace
from basketsql.sqlgen.fragments import Sql


def _as_one_segment(workspace: Workspace, coded: Coded, pooled: Packed) -> Coded:
    codes = workspace.subquery("baskets/pooled.items", names=coded.names, total=coded.overview.baskets)
    items, shape = counted_items(workspace, codes, pooled.baskets, is_merged=pooled.is_merged)
    return replace(coded, items=items, baskets=pooled.baskets, is_merged=pooled.is_merged, shape=shape)


def set_apart(
    workspace: Workspace, coded: Coded, lattice: Lattice, findings: Table, options: MineOptions
) -> Table | None:
    if not coded.pooled:
        return None
    segments, total, salt = coded.overview.segments, coded.overview.baskets, lattice.salt
    parts = workspace.table(
        "findings/elsewhere.parts", findings=findings, lattice=lattice.table, items=coded.items, salt=salt
    )
    pooled_parts = workspace.table("findings/elsewhere.pooled_parts", parts=parts)
    everywhere = _as_one_segment(workspace, coded, coded.pooled)
    bands = workspace.table(
        "findings/bands.totals",
        baskets=coded.baskets,
        segments=segments,
        has_sizes=options.needs_sizes,
        is_merged=coded.is_merged,
    )
    pooled_bands = workspace.subquery("findings/elsewhere.pooled_bands", bands=bands)
    if options.needs_sizes:
        own = count_in_bands(workspace, coded, parts, bands, shortest=1)
        pooled = count_in_bands(workspace, everywhere, pooled_parts, pooled_bands, shortest=1)
    else:
        own, pooled = (
            workspace.subquery("findings/elsewhere.in_one_band", counts=counts)
            for counts in (lattice.table, count_itemsets(workspace, everywhere, pooled_parts))
        )
    counts = workspace.table(
        "findings/elsewhere.counts", parts=parts, pooled_parts=pooled_parts, pooled=pooled, own=own
    )
    there = workspace.table("findings/elsewhere.lattice", parts=parts, counts=counts)
    known: dict[str, Sql | int] = {
        "itemsets": workspace.subquery("findings/elsewhere.itemsets", lattice=there, findings=findings),
        "segments": workspace.subquery("findings/elsewhere.segments", segments=segments, total=total),
        "lattice": there,
        "salt": salt,
    }
    if options.target:
        explanations = workspace.subquery("findings/explanations.by_simpler_rules", **known)
    else:
        bands_there = workspace.subquery(
            "findings/elsewhere.bands", segments=segments, pooled_bands=pooled_bands, bands=bands
        )
        explanations = workspace.subquery(
            "findings/explanations.by_splits", counts=counts, bands=bands_there, **known
        )
    return workspace.table(
        "findings/elsewhere.judged",
        findings=findings,
        parts=parts,
        lattice=there,
        segments=segments,
        explanations=explanations,
        total=total,
        significance=options.significance,
    )

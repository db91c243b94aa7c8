"""Tells which findings are special to their segment."""

from basketsql.core.bitmaps import count_itemsets
from basketsql.core.coding import Coded
from basketsql.core.findings.expecting import count_in_bands
from basketsql.core.lattice import Lattice
from basketsql.declarations import MiningOptions
from basketsql.workspace import Sql, Table, Workspace


def set_apart(
    workspace: Workspace, coded: Coded, lattice: Lattice, findings: Table, options: MiningOptions
) -> Table | None:
    if not coded.pooled:
        return None
    segments, total, salt = coded.overview.segments, coded.overview.baskets, lattice.salt
    parts = workspace.table(
        "findings/elsewhere.parts", findings=findings, lattice=lattice.table, items=coded.items, salt=salt
    )
    pooled_parts = workspace.table("findings/elsewhere.pooled_parts", parts=parts)
    codes = workspace.subquery("coding/pooled.items", names=coded.names, total=total)
    everywhere = coded.recoded(workspace, codes, coded.pooled)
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

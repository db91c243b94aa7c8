"""Tells which findings are special to their segment."""

from typing import cast

from basketsql.core.answer import Answer
from basketsql.core.recounting import count_itemsets
from basketsql.workspace import Chain, Sql, Table, Workspace


def set_apart(answer: Answer, findings: Table) -> Table | None:
    coded, has_sizes = answer.coded, answer.options.needs_sizes
    if not coded.pooled:
        return None
    workspace = answer.workspace.knowing(findings=findings, total=coded.overview.baskets)
    parts = workspace.table("findings/elsewhere.parts")
    pooled_parts = workspace.table("findings/elsewhere.pooled_parts", parts=parts)
    everywhere = coded.recoded(workspace.subquery("coding/pooled.items"), coded.pooled)
    bands = workspace.table("findings/bands.totals", baskets=coded.baskets, has_sizes=has_sizes)
    pooled_bands = workspace.subquery("findings/elsewhere.pooled_bands", bands=bands)
    own: Sql
    pooled: Sql
    if has_sizes:
        own = count_itemsets(coded, parts, by_band=True)
        pooled = count_itemsets(everywhere, pooled_parts, by_band=True)
    else:
        own = workspace.subquery("findings/elsewhere.in_one_band", counts=answer.lattice.table)
        pooled = workspace.subquery(
            "findings/elsewhere.in_one_band", counts=count_itemsets(everywhere, pooled_parts)
        )
    known = {"parts": parts, "pooled_parts": pooled_parts, "bands": bands, "pooled_bands": pooled_bands}
    judged = judge(workspace.knowing(**known), own, pooled, has_classes=bool(answer.options.target))
    return cast(Table, judged)


def judge(steps: Workspace | Chain, own: Sql, pooled: Sql, *, has_classes: bool = False) -> Sql:
    """From the parts' counts in each band: in their own segment, and in all together."""
    counts = steps.table("findings/elsewhere.counts", pooled=pooled, own=own)
    # From here on, the lattice has the counts in the other segments.
    steps = steps.knowing(lattice=steps.table("findings/elsewhere.lattice", counts=counts))
    there = {
        "itemsets": steps.subquery("findings/candidates.of_findings"),
        "segments": steps.subquery("findings/elsewhere.segments"),
    }
    if has_classes:
        explanations = steps.subquery("findings/explanations.by_simpler_rules", **there)
    else:
        there["bands"] = steps.subquery("findings/elsewhere.bands")
        explanations = steps.subquery("findings/explanations.by_splits", counts=counts, **there)
    return steps.table("findings/elsewhere.judged", explanations=explanations)

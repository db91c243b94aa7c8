"""The page's parts for `compare`, `sequences` and `classify`, whose labels are only in their rules."""

from collections.abc import Iterable
from typing import Any

from basketsql.engines.base import Row
from basketsql.page.packing import Packer
from basketsql.results.leading import repeats
from basketsql.sqlgen.fragments import Sql

_SIDES = ("antecedent", "consequent")
_OF_CHANGES = ("count", "support", "confidence", "lift")


def _pieces(text: str, separators: list[str], shape: Any) -> list[tuple[str, str]]:
    """Each item with its name, where the text splits just as the items do."""
    if isinstance(shape, str):
        return [(shape, text)]
    pieces = text.split(separators[0]) if len(shape) > 1 else [text]
    if len(pieces) != len(shape):
        return []
    return [
        pair for piece, own in zip(pieces, shape, strict=True) for pair in _pieces(piece, separators[1:], own)
    ]


def _without_text(packer: Packer, rows: Iterable[Row], *, has_visits: bool = False) -> list[Row]:
    """A page draws each name on its own, so the labels are taken out of the rules' text."""
    rows = list(rows)
    for row in rows:
        text, right = row.pop("rule"), row.get("consequent", [""])
        if packer.run.options.get("label") and row["antecedent"]:
            shape = [row["antecedent"], [right]] if has_visits else [row["antecedent"], right]
            packer.labels |= dict(_pieces(text, [" => ", *([" -> "] * has_visits), ", "], shape))
    packer.labels.pop("", None)
    return rows


def _tops(
    packer: Packer, table: Sql, measures: Iterable[str], always: str
) -> tuple[Sql, int, dict[str, int]]:
    total, keys = packer.count(table), list(map(Sql, measures))
    if total <= packer.most_rows // 2:
        return table, total, {}
    top = packer.most_rows // 4 // len(keys)
    known = {"table": table, "measures": keys, "top": top, "always": Sql(always)}
    return packer.workspace.subquery("page/any.tops", **known), total, {"top": top}


def changes(packer: Packer) -> dict[str, Any]:
    reader, is_tested = packer.reader, "changed" in packer.run.summary
    by = reader.segment_names("changes")
    figures = [f"{name}_{period}" for name in _OF_CHANGES for period in ("before", "after")]
    measures = [*figures, "z", "-z", *(["growth", "-growth"] if is_tested else [])]
    always = "(is_finding AND change IS NOT NULL)" if is_tested else "false"
    table, total, notes = _tops(packer, reader.table("changes"), measures, always)
    names = ("rule", *_SIDES, *figures, "z", "growth_z", "change", "is_finding")
    rows = packer.fetch(packer.select(table, names, by), "antecedent consequent")
    packer.add("changes", _without_text(packer, rows), total, **notes)
    return packer.part(("baskets_before", "baskets_after", "shared_baskets", "changed"), by=by)


def sequences(packer: Packer) -> dict[str, Any]:
    reader, workspace = packer.reader, packer.workspace
    whole = reader.table("sequence_rules")
    figures = ("count", "reverse_count", "support", "confidence", "lift", "lift_low")
    table, total, notes = _tops(packer, whole, figures, "false")
    rows = packer.fetch(packer.select(table, ("rule", *_SIDES, *figures)), "antecedent consequent")
    packer.add("rules", _without_text(packer, rows, has_visits=True), total, **notes)
    others = repeats(reader.listing("sequence_rules"), are_wanted=False).table
    ordered = workspace.subquery("output/leading.in_order", rules=others)
    names = ("rule", *_SIDES, *figures, "basketsql_strength")
    rows = packer.fetch(packer.select(ordered, names), "-basketsql_strength rule", 12)
    packer.add("leading", _without_text(packer, rows, has_visits=True))
    if not total:
        found = reader.table("sequences")
        rows = packer.fetch(
            packer.select(found, ("sequence", "count", "support")), "-count sequence", packer.most_rows
        )
        packer.add("sequences", rows, packer.count(found))
    return packer.part(("customers", "min_count"))


def classifier(packer: Packer) -> dict[str, Any]:
    reader = packer.reader
    rows = packer.fetch(reader.table("classifier"), "rank", packer.most_rows)
    packer.add("classifier", _without_text(packer, rows), packer.run.summary["classifier"])
    packer.add("confusion", packer.fetch(reader.table("confusion"), "actual prediction"))
    return packer.part(
        ("baskets", "held_out", "accuracy", "majority_accuracy", "training_accuracy", "default_class")
    )

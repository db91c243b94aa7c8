"""Tables of rules for the page, where the labels are only in the rules' text."""

from collections.abc import Iterable
from typing import Any

from basketsql.page.packing import Packer
from basketsql.workspace import Row, Sql

SIDES = ("antecedent", "consequent")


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


def without_text(packer: Packer, rows: Iterable[Row], *, has_visits: bool = False) -> list[Row]:
    """A page draws each name on its own, so the labels are taken out of the rules' text."""
    rows = list(rows)
    for row in rows:
        text, right = row.pop("rule"), row.get("consequent", [""])
        if packer.run.options.get("label") and row["antecedent"]:
            shape = [row["antecedent"], [right]] if has_visits else [row["antecedent"], right]
            packer.labels |= dict(_pieces(text, [" => ", *([" -> "] * has_visits), ", "], shape))
    packer.labels.pop("", None)
    return rows


def tops(packer: Packer, table: Sql, measures: Iterable[str], always: str) -> tuple[Sql, int, dict[str, int]]:
    total, keys = packer.count(table), list(map(Sql, measures))
    if total <= packer.most_rows // 2:
        return table, total, {}
    top = packer.most_rows // 4 // len(keys)
    known = {"table": table, "measures": keys, "top": top, "always": Sql(always)}
    return packer.workspace.subquery("page/any.tops", **known), total, {"top": top}

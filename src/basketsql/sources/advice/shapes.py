"""Recognises the tables in which one row is a whole basket."""

from dataclasses import replace

from basketsql.sources import naming
from basketsql.sources.advice.message import Reading
from basketsql.sources.advice.sample import ALWAYS, Profile, Sample
from basketsql.sources.source import Source
from basketsql.workspace import Sql


def of_lists(source: Source) -> Reading | None:
    """A column whose type is a list: of items, or of records that name them."""
    lists = [each for each in source.columns if each.element]
    if not lists:
        return None
    column = max(lists, key=lambda each: naming.is_item(each.name))
    if not (column.element and column.element.type.upper().startswith("STRUCT")):
        return {"item": column.name}
    records = source.workspace.subquery("advice/probes.records", relation=source.relation, name=column.name)
    sample = Sample(replace(source, relation=Sql("{} AS records").fill(records)))
    fields = [each for each in sample.columns if not (each.is_amount or each.is_time)]
    if not fields:
        return None
    best = max(
        fields, key=lambda c: (c.is_words, c.different, naming.is_label(c.name), naming.is_item(c.name))
    )
    names = {"list": sample.in_sql(column.name), "field": sample.in_sql(best.name)}
    return {"item": str(source.workspace.render("advice/probes.field_of_each", **names))}


def of_cells(sample: Sample) -> Reading | None:
    """A column of text that spells lists, or that has separators between pieces that come again."""
    for column in sorted(sample.columns, key=lambda each: not naming.is_item(each.name)):
        if column.filled < sample.rows * 0.8:
            continue
        if column.lists >= ALWAYS:
            return {"item": column.name}
        if column.separated < 0.25 or column.is_number or column.different < min(sample.rows / 2, 30):
            continue
        for separator in "|;,":
            found = sample.ask("probes.pieces", place=column.place, separator=separator)[0]
            is_named = naming.is_item(column.name) or len(sample.columns) == 1
            is_cut = found["pieces"] > column.different * 1.2
            if is_cut and (
                found["different"] < found["pieces"] * 0.75
                or (is_named and sample.rows < 20 and column.separated > 0.5)
            ):
                return {"item": column.name, "split": separator}
    return None


def row_key(sample: Sample) -> Reading:
    """The column that numbers the rows."""
    ids = [
        each
        for each in sample.columns
        if each.is_unique
        and each.filled == sample.rows
        and not (each.is_amount or each.is_time or each.name.startswith("Unnamed: "))
        and (naming.is_id(each.name) or (each.place == 1 and sample.rows > 2 and not each.is_words))
    ]
    return {"basket": [ids[0].name]} if ids else {}


def _only(sample: Sample, layout: str, kept: list[Profile], key: Reading) -> Reading:
    others = [
        each.name for each in sample.columns if each not in kept and not each.name.startswith("Unnamed: ")
    ]
    return {"layout": layout, **key, "drop": [name for name in others if [name] != key.get("basket")]}


def of_wide_rows(sample: Sample) -> Reading | None:
    """A yes or no for each item, or items in any of several columns."""
    key = row_key(sample)
    columns = [each for each in sample.columns if [each.name] != key.get("basket")]
    enough = max(2, len(columns) * 2 / 3)
    flags = [
        each
        for each in columns
        if each.answers == 1
        or (
            each.small >= ALWAYS
            and each.least >= 0
            and (each.zeros or each.filled < sample.rows or each.ones == 1)
        )
    ]
    if len(flags) >= enough and any(each.different <= 2 or each.chance > 0.4 for each in flags):
        return _only(sample, "onehot", flags, key)
    names = naming.numbered_alike([each.name for each in columns])
    numbered = [each for each in columns if each.name in names and not naming.is_unnamed(each.name)]
    alike = [each for each in columns if each.shared > 0.5 and not each.is_amount]
    for slots in (numbered, alike):
        if len(slots) >= max(2, len(columns) / 2):
            # Baskets differ in size, so each column is emptier than the one before.
            fills = [each.filled for each in slots]
            is_ragged = fills == sorted(fills, reverse=True) and fills[-1] < fills[0] * 0.8
            if is_ragged or (slots is numbered and naming.is_item(slots[0].name)):
                return _only(sample, "columns", slots, key)
    return None

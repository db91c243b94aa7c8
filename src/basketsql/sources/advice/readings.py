"""Puts the likeliest readings of a source together, as the options that a command lacks."""

import os
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from basketsql.declarations import RunOptions
from basketsql.sources import naming
from basketsql.sources.advice import first_rows, keys, roles, shapes
from basketsql.sources.advice.message import MissingColumns, Reading, listed
from basketsql.sources.advice.sample import Key, Profile, Sample
from basketsql.sources.needs import HEAD, Needs
from basketsql.sources.opening import names_a_file, open_source
from basketsql.sources.source import Source
from basketsql.workspace import Workspace

# Evidence for a key, from keys.py: what makes it sure, what makes it possible, and how near a rival may come.
_SURE, _POSSIBLE, _NEAR = 1.9, 0.5, 0.75


def _sample(source: Source, options: RunOptions) -> Sample:
    target = getattr(options, "target", None)
    left_out = [source.column("target", target).name] if target and source.has(target) else []
    # Once an item is named, a file's other columns are read only in its first rows.
    return Sample(source, left_out, reach=HEAD) if options.item else Sample(source, left_out)


def _sale(sample: Sample, key: Key, item: Profile) -> Reading:
    counts = [each for each in roles.quantities(sample, key) if each is not item]
    words = sample.ask("probes.placeholders", place=item.place) if item.filled < sample.rows else []
    return {
        "basket": [each.name for each in key],
        "item": item.name,
        "label": roles.label(sample, key, item),
        "customer": roles.customer(sample, key),
        "value": roles.value(sample, key, item, counts),
        "time": roles.date_of_sale(sample, key),
        "where": roles.without_returns(sample, counts),
        "exclude": sorted(row["word"] for row in words),
    }


def _long(sample: Sample, options: RunOptions) -> tuple[float, list[tuple[Key, Profile]]]:
    """The evidence that rows are items of baskets, and the likely keys and items."""
    item = sample.named(options.item)
    named = [sample.named(name) for name in getattr(options, "basket", ())]
    if given := tuple(filter(None, named)):
        weighed = [(_SURE, keys.Whole(given))]
    else:
        weighed = keys.likely_keys(sample, item)
    weighed = [each for each in weighed if item or roles.likely_items(sample, each[1].key)]
    if not weighed:
        return 0, []
    evidence, best = weighed[0]
    items = [item] if item else roles.likely_items(sample, best.key)
    found = [(best.key, each) for each in items]
    if len(best.key) > 1 and not (best.restarts or given):
        found.append((best.key[:1], items[0]))
    for rival_evidence, rival in weighed[1:]:
        # A table may be sorted by its item, which then stands in runs as a key does.
        is_swap = rival.key[0] is items[0] and evidence < _SURE + 1.5 and rival_evidence > _POSSIBLE
        is_swap = (
            is_swap and rival.key[0].chance < best.key[0].chance / 2 and not naming.is_id(best.key[0].name)
        )
        is_same = all(map(sample.within(*best.key).determines, rival.key))
        if (rival_evidence > evidence - _NEAR or is_swap) and not is_same:
            found.append((rival.key, item or roles.likely_items(sample, rival.key)[0]))
    return evidence, found[:2]


def _readings(source: Source, options: RunOptions) -> list[Reading]:
    if not options.item and (lists := shapes.of_lists(source)):
        return [lists]
    sample = _sample(source, options)
    if not options.item and (wide := shapes.of_wide_rows(sample)):
        return [wide]
    evidence, found = _long(sample, options)
    sales = [_sale(sample, *each) for each in found]
    if options.item:
        return sales
    attributes = {"layout": "attributes", **shapes.row_key(sample)}
    if (cells := shapes.of_cells(sample)) and (evidence < _SURE or sales[0]["item"] == cells["item"]):
        key = {"basket": sales[0]["basket"]} if evidence >= _SURE else {}
        rivals = sales if evidence >= _POSSIBLE and sales[0]["item"] != cells["item"] else []
        return [key | cells, *rivals, *[attributes] * (len(sample.columns) > 8)]
    # A table of attributes has more to say of each row than a key and an item.
    is_narrow = len(sample.columns) <= 3 and evidence > -1.5
    if sales and (
        evidence >= _SURE or (is_narrow and not (found[0][1].is_words and found[0][1].shared > 0.5))
    ):
        return sales
    if sales and evidence >= _POSSIBLE:
        is_profile = getattr(options, "target", None) or len(sample.columns) > 6
        return [attributes, sales[0]] if is_profile else [*sales, attributes]
    # No key repeats, so only the names can tell.
    baskets = [each.name for each in sample.columns if naming.is_basket(each.name)]
    items = [each.name for each in sample.columns if naming.is_item(each.name) and each.name not in baskets]
    if baskets and items:
        return [{"basket": baskets[:1], "item": items[0]}, *[attributes] * (len(sample.columns) > 2)]
    return [attributes]


def _columns(source: Source) -> str:
    return f"The columns are {listed([column.name for column in source.columns])}"


def for_baskets(
    problem: str, source: Source, options: RunOptions, found: Reading | None = None
) -> MissingColumns:
    """`found` has the file options that the source was opened with."""
    readings = [(found or {}) | each for each in _readings(source, options)]
    return MissingColumns(f"{problem}. {_columns(source)}", readings)


def for_customers(
    problem: str, source: Source, options: RunOptions, found: Reading | None = None
) -> MissingColumns:
    """For the commands that follow customers. Where baskets have no customer, their key stands for one."""
    readings: list[Reading] = []
    is_timed = "max_gap" in options.declarations()
    sample = _sample(source, options)
    lists = (shapes.of_lists(source) or shapes.of_cells(sample)) if is_timed and not options.item else None
    if lists and "split" not in lists:
        # With a time, each list is one visit. Otherwise its order is the customer's.
        dates = [each.name for each in sample.columns if each.is_date]
        people = [each for each in sample.varied if not (each.is_time or each.is_amount or each.is_unique)]
        who = max(people, key=lambda c: (c.name != lists["item"], c.different), default=None)
        is_visit = dates and who and who.name != lists["item"]
        readings = [{"customer": who.name, "time": dates[0], **lists} if is_visit and who else lists]
    else:
        for key, item in _long(sample, options)[1]:
            sale = _sale(sample, key, item)
            if not sale["customer"]:
                sale |= {"customer": key[0].name, "basket": sale["basket"][1:]}
            if is_timed:
                sale["time"] = getattr(options, "time", None) or roles.time(sample, key)
            readings += [sale] * bool(sale["time"] or not is_timed)
    return MissingColumns(f"{problem}. {_columns(source)}", [(found or {}) | each for each in readings])


def for_plain_file(
    problem: str,
    workspace: Workspace,
    source: Any,
    options: RunOptions,
    judge: Callable[..., MissingColumns] = for_baskets,
) -> MissingColumns | None:
    """Advice on a file that could be in any layout. There is none if its format settles that."""
    if not names_a_file(workspace, source):
        return None
    rows, format = first_rows.records(workspace, os.fspath(source), options)
    if not any("".join(cells).strip() for cells in rows):
        return None
    if format == "dat":
        if judge is not for_baskets or not first_rows.are_keyed_pairs(rows):
            return None
        pairs = {"header": False, "basket": ["column1"], "item": "column2"}
        return MissingColumns(f"{problem}. Its first row is {listed(rows[0])}", [pairs, first_rows.LINES])
    first, found = first_rows.shape(rows, options)
    if found is first_rows.LINES:
        return MissingColumns(f"{problem}. Its first row is {listed(first)}", [found])
    reading = replace(
        options, header=found.get("header", options.header is not False), skip=found.get("skip", options.skip)
    )
    opened = open_source(workspace, source, reading, Needs(layout=None))
    if opened.is_blank:
        return None
    return judge(problem, opened, options, found)

"""Given a basket's key, finds the item and the other columns of a sale."""

import math

from basketsql.sources import naming
from basketsql.sources.advice.keys import FEW_ROWS
from basketsql.sources.advice.sample import ALWAYS, Key, Profile, Sample


def _of_lines(sample: Sample, key: Key) -> list[Profile]:
    """The columns that differ within a basket."""
    within = sample.within(*key)
    return [
        each
        for each in sample.varied
        if each not in key and not each.is_time and (within.on(each) < ALWAYS or each.chance > 0.8)
    ]


def parent(sample: Sample, key: Key, item: Profile) -> str | None:
    """The finest column that has one value for each item."""
    found = [
        each
        for each in _of_lines(sample, key)
        if each is not item
        and sample.within(item).determines(each)
        and not (each.is_amount or each.tens >= ALWAYS or each.chance > 0.8 or each.ones > 0.5)
        # A name has as many values as the item.
        and each.different < item.different * 0.8
        and each.filled > sample.rows * 0.8
    ]
    # Kinds in words come before sizes and makers' numbers.
    return min(found, key=lambda each: (each.numerals > 0.5, -each.different)).name if found else None


def likely_items(sample: Sample, key: Key) -> list[Profile]:
    """The likeliest item; and a second, if it is as likely and is no name or parent of the first."""

    def evidence(column: Profile) -> float:
        is_row_number = column.is_unique and not column.is_words and sample.rows > 5
        return (
            math.log10(column.different)
            + 0.5 * column.is_words
            + 0.7 * naming.is_item(column.name)
            - 3 * (is_row_number or (column.is_unique and sample.rows >= FEW_ROWS))
            - 1.5 * (column.is_count or column.negatives > 0)
            - 1.5 * (column.tens >= ALWAYS)
            - 2 * (column.lists > 0.5)
            - 3 * (1 - column.filled / sample.rows)
        )

    found = sorted(
        (each for each in _of_lines(sample, key) if not each.is_amount), key=evidence, reverse=True
    )
    if not found:
        return []
    best = found[0]
    # Two products may share a name, so the code is the item.
    for code in found[1:] if best.is_words else ():
        is_code = not (code.is_words or code.is_count or code.tens >= ALWAYS)
        if is_code and code.different > best.different * 0.9 and sample.within(code).on(best) >= 0.9:
            return [code]
    rivals = [
        each
        for each in found[1:2]
        if evidence(each) > evidence(best) - 0.25
        and max(sample.within(best).on(each), sample.within(each).on(best)) < 0.8
    ]
    return [best, *rivals]


def label(sample: Sample, key: Key, item: Profile) -> str | None:
    names = [
        each
        for each in _of_lines(sample, key)
        if each.is_words and sample.within(item).on(each) >= 0.9 and each.different > item.different / 20
    ]
    best = max(names, key=lambda each: (each.different, naming.is_label(each.name)), default=None)
    return best.name if best and not item.is_words and best.different >= min(item.different, 20) else None


def customer(sample: Sample, key: Key) -> str | None:
    """One to a basket, and with many values that come back, where stores and staff have few."""
    within = sample.within(*key)
    baskets = min(each.filled for each in key) - within.repeats
    found = [
        each
        for each in sample.varied
        if each not in key
        and within.determines(each)
        and not (each.is_time or each.is_amount or each.tens >= ALWAYS or naming.is_place(each.name))
        and (
            naming.is_customer(each.name)
            or (max(20, baskets / 40) <= each.different < baskets * 0.98 and not naming.is_period(each.name))
        )
    ]
    if not found:
        return None
    best = max(found, key=lambda c: math.log(c.different) + naming.is_customer(c.name) - 0.1 * c.is_words)
    # Tills write 0 for a customer who shows no card.
    is_padded = best.zeros > 20 / best.different or best.zeros > 0.3
    return f"nullif({sample.in_sql(best.name)}, '0')" if is_padded else best.name


def quantities(sample: Sample, key: Key) -> list[Profile]:
    """The likeliest first."""
    within = sample.within(*key)
    found = [
        each
        for each in _of_lines(sample, key)
        if each.is_number
        and sample.computes(each)
        and (each.is_count or naming.is_quantity(each.name))
        and (each.zeros < 0.1 and (each.most > 1 or each.least < 0))
        # Not the line's number, which never repeats in a basket.
        and (each.negatives or naming.is_quantity(each.name) or within.on(each) > each.chance / 2)
    ]
    return sorted(found, key=lambda c: (naming.is_quantity(c.name), c.negatives > 0, c.ones), reverse=True)


def without_returns(sample: Sample, counts: list[Profile]) -> str | None:
    count = next(iter(counts), None)
    return f"{sample.in_sql(count.name)} > 0" if count and 0 < count.negatives < 0.5 else None


def value(sample: Sample, key: Key, item: Profile, counts: list[Profile]) -> str | None:
    """An amount for the whole line, and never a unit price alone."""
    amounts = [
        each
        for each in _of_lines(sample, key)
        if each not in (item, *counts)
        and sample.computes(each)
        and (each.cents or each.tens >= ALWAYS or (counts and each.is_amount) or naming.is_money(each.name))
        # Discounts are mostly 0.
        and each.zeros < 0.2
        and each.mean > 0
    ]
    amounts.sort(key=lambda each: -each.mean)
    if not amounts:
        return None
    if not counts:
        is_price = sample.within(item).on(amounts[0]) > 0.5 or naming.is_price(amounts[0].name)
        return None if is_price else amounts[0].name
    places = [each.place for each in amounts]
    scalings = [
        sample.ask("probes.scaling", item=item.place, quantity=count.place, amounts=places)[0]
        for count in counts[:3]
    ]
    for each in amounts:
        # A tax follows the quantity too, but is less than the price.
        if each.mean >= amounts[0].mean / 2 and any((s[f"cell_{each.place}"] or 0) > 0.7 for s in scalings):
            return each.name
    price, count = amounts[0], counts[0]
    is_known = len(counts) == 1 or count.negatives or naming.is_quantity(count.name)
    stays = scalings[0]["pairs"] and (scalings[0][f"cell_{price.place}"] or 0) < 0.3
    is_price = is_known and stays and sample.within(item).on(price) > 0.3
    return f"{sample.in_sql(count.name)} * {sample.in_sql(price.name)}" if is_price else None


def date_of_sale(sample: Sample, key: Key) -> str | None:
    """Of several, the first: an order's date stands before those of its shipping and delivery."""
    within = sample.within(*key)
    dates = (each for each in sample.columns if sample.reads_as_date(each) and within.determines(each))
    return next((each.name for each in dates if not naming.is_not_of_the_sale(each.name)), None)


def time(sample: Sample, key: Key) -> str | None:
    """What puts a customer's visits in order: a date, or else a number that counts up."""
    within = sample.within(*key)
    if dates := [each for each in sample.varied if each.is_date]:
        return max(dates, key=lambda each: (within.determines(each), each.different)).name
    numbers = [each for each in sample.varied if each is not key[0] and sample.computes(each)]
    steps = sample.by_place("probes.steps", places=[each.place for each in numbers]) if numbers else {}
    counters = (numbers[place - 1] for place, row in sorted(steps.items()) if (row["counting"] or 0) > 0.8)
    return next(
        (each.name for each in (*filter(lambda c: naming.is_period(c.name), numbers), *counters)), None
    )

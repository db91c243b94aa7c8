"""Finds the columns that make a basket's key."""

import math
from dataclasses import dataclass

from basketsql.sources import naming
from basketsql.sources.advice.sample import ALWAYS, Key, Profile, Sample

# In fewer rows than this, chance explains anything, so what is seen is taken at its word.
FEW_ROWS = 50


@dataclass(frozen=True)
class Whole:
    key: Key
    # Its first column counts from the start again for each value of the others, as a receipt's number does.
    restarts: bool = False


def _is_in_runs(sample: Sample, column: Profile) -> bool:
    share = sample.within(column, adjacent=True).repeats / column.filled
    return share > (0 if sample.rows < FEW_ROWS else min(3 * column.chance + 0.02, 0.5))


def _stands_for_something(sample: Sample, column: Profile) -> bool:
    """A product has one name or price. A number that restarts has nothing of its own."""
    within = sample.within(column)
    others = (each for each in sample.varied if each is not column and each.chance < 0.5)
    return within.repeats >= FEW_ROWS and any(map(within.determines, others))


def _scopes(sample: Sample, columns: list[Profile]) -> list[Key]:
    """What a number may restart in, likeliest first: a day, a store, or both."""

    def oddness(column: Profile) -> float:
        if column.is_date:
            return 1 + column.clocks
        is_many = column.is_time or column.different > 2 * math.sqrt(sample.rows)
        return 1.2 + 2 * is_many - 0.1 * naming.is_place(column.name) + column.different / sample.rows / 20

    columns = sorted(columns, key=oddness)[:8]
    days = [each for each in columns if each.is_date][:1]
    scopes: list[Key] = [(each,) for each in columns]
    scopes += [(day, each) for day in days for each in columns if not each.is_time]
    return sorted(scopes, key=lambda scope: sum(map(oddness, scope)))


def _fullness(sample: Sample, number: Profile, scopes: list[Key]) -> dict[Key, float]:
    places = [[each.place for each in scope] for scope in scopes]
    found = sample.by_place("probes.fullness", number=number.place, scopes=places)
    return {scopes[place - 1]: float(row["fullness"]) for place, row in found.items()}


def _from_runs(sample: Sample, number: Profile, marks: list[Profile]) -> Whole:
    """`marks` stay the same along each run of the number, and differ when it comes back."""
    scopes = _scopes(sample, marks)
    found = sample.agreements([(number, *scope) for scope in scopes])
    fits = [min(map(each.on, marks)) for each in found]
    scope = next(scope for scope, fit in zip(scopes, fits, strict=True) if fit >= max(fits) - 0.005)
    fullness = _fullness(sample, number, [scope]).get(scope, 0)
    rising = sample.ask("probes.steps", places=[number.place])[0]["rising"] or 0
    # Customers come back too, and may be sorted within each day. But they do not change into other customers.
    changes_hands = any(
        each.different >= 20 and not each.is_time and not sample.within(each).determines(number)
        for each in marks
        if each not in scope and not naming.is_place(each.name)
    )
    return Whole(
        (number, *scope), fullness >= ALWAYS or (rising >= 0.8 and (fullness > 0.7 or changes_hands))
    )


def _from_any_order(sample: Sample, number: Profile, differing: list[Profile]) -> Whole:
    few = [each for each in differing if each.is_date or each.different <= 2 * math.sqrt(sample.rows)]
    # One of the columns must be left to be the item, and its department is no store.
    finest = max((each for each in differing if not each.is_time), key=lambda c: c.different, default=None)
    few = [
        each
        for each in few
        if each.is_date or not (finest is None or each is finest or sample.within(finest).on(each) == 1)
    ] + [each for each in few if each is not finest and not each.is_date and naming.is_place(each.name)]
    scopes = _scopes(sample, list(dict.fromkeys(few)))
    if not scopes:
        return Whole((number,))
    found = dict(zip(scopes, sample.agreements([(number, *scope) for scope in scopes]), strict=True))
    fullness = _fullness(sample, number, scopes)
    full = [scope for scope in scopes if fullness.get(scope, 0) >= ALWAYS and found[scope].repeats]
    for scope in scopes:
        times = [each for each in differing if each.is_time and not each.is_date]
        if found[scope].repeats >= 10 and any(found[scope].on(each) >= 0.99 for each in times):
            return Whole((number, *scope), scope in full)
    if full:
        return Whole((number, *max(full, key=len)), restarts=True)
    # A customer's purchases on one day; but not an order whose lines were shipped on several.
    days = [scope for scope in scopes if len(scope) == 1 and scope[0].is_date]
    is_sorted = sample.within(number, adjacent=True).repeats >= ALWAYS * sample.within(number).repeats
    for day in days:
        is_together = sample.within(number, *day, adjacent=True).repeats >= ALWAYS * found[day].repeats
        if found[day].repeats > sample.rows / 10 and (is_together or not is_sorted):
            return Whole((number, *day))
    return Whole((number,))


def whole_key(sample: Sample, number: Profile) -> Whole:
    """A column, with those that it needs to tell one basket from another."""
    within = sample.within(number)
    if any(each.is_time and each.chance < 0.9 and within.determines(each) for each in sample.varied):
        return Whole((number,))
    differing = [
        each
        for each in sample.varied
        if not (within.determines(each) or each.is_amount or each.negatives) and each.filled > sample.rows / 2
    ]
    if not (differing and within.repeats):
        return Whole((number,))
    along = sample.within(number, adjacent=True)
    if _is_in_runs(sample, number) and along.repeats < ALWAYS * within.repeats:
        marks = [each for each in differing if along.on(each) >= 0.97]
        if marks and len(marks) < len(differing):
            return _from_runs(sample, number, marks)
    whole = _from_any_order(sample, number, differing)
    return Whole(whole.key) if _stands_for_something(sample, number) else whole


def _evidence(sample: Sample, key: Key) -> float:
    """How much a key is like a basket's: its rows stand together, share a time, and do not share a price."""
    first, within = key[0], sample.within(*key)
    by_chance = first.chance * first.filled if len(key) == 1 and sample.rows >= FEW_ROWS else 0
    together = (sample.within(*key, adjacent=True).repeats - by_chance) / max(within.repeats - by_chance, 1)
    others = [each for each in sample.varied if each not in key and each.chance < 0.9]
    has_time = any(each.is_time and within.determines(each) for each in others)
    has_price = any(each.is_amount and within.on(each) > 0.5 + each.chance / 2 for each in others)
    has_name = any(
        each.is_words and each.different > first.different / 2 and within.determines(each) for each in others
    )
    # A few large groups are stores, kinds or classes.
    is_coarse = first.filled - within.repeats < math.sqrt(sample.rows) / 2
    return (
        2 * max(together, 0)
        + 3 * has_time
        - (has_price or has_name) * (not has_time and sample.rows >= FEW_ROWS) * 1.5
        - 2 * first.is_words
        - 4 * is_coarse
        - first.is_count * (3 if sample.rows >= FEW_ROWS else 1.5 * (len(key) == 1))
        - (first.tens >= ALWAYS)
        - 3 * (1 - first.filled / sample.rows)
        - 0.3 * (len(key) - 1)
        + 0.3 * math.log10(max(first.filled - within.repeats, 1))
        + naming.is_basket(first.name)
        - 1.5 * naming.is_item(first.name)
    )


def likely_keys(sample: Sample, item: Profile | None) -> list[tuple[float, Whole]]:
    """The likeliest first, each with its evidence."""
    numbers = [
        each
        for each in sample.varied
        if not (each.is_time or each.is_amount or each.is_unique or each.negatives or each is item)
    ]
    for adjacent in (False, True):
        sample.agreements([(each,) for each in sample.varied], adjacent=adjacent)
    # A number that restarts shows little until it is whole, but it has many values, and may come in runs.
    most = sorted(numbers, key=lambda each: (each.is_words, -each.different))
    tried = sorted(numbers, key=lambda each: -_evidence(sample, (each,)))[:2]
    tried += [each for each in most if _is_in_runs(sample, each)][:2]
    tried += [each for each in most if not _stands_for_something(sample, each)][:2]
    wholes = [whole_key(sample, each) for each in dict.fromkeys(tried)]
    weighed = [(_evidence(sample, each.key) + each.restarts, each) for each in wholes]
    return sorted(weighed, key=lambda each: -each[0])

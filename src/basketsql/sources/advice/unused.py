"""What the columns that a run does not read say: that its key is not whole, or that an option would help."""

from contextlib import suppress

from basketsql.declarations import MiningOptions
from basketsql.errors import Error
from basketsql.sources import naming
from basketsql.sources.advice import keys, roles
from basketsql.sources.advice.sample import Key, Sample
from basketsql.sources.source import Source
from basketsql.workspace import Sql

_ROWS = 3000
# Fewer rows cannot tell a customer from a store, or a parent from a chance.
_ENOUGH_ROWS = 200


def _key(sample: Sample, options: MiningOptions) -> Key:
    return tuple(filter(None, map(sample.named, options.basket)))


def _restarts(sample: Sample, options: MiningOptions) -> tuple[str, list[str]] | None:
    """The key's number, if it restarts; and the columns that it needs, and that the run does not give."""
    key = _key(sample, options)
    number = max(key, key=lambda each: (not each.is_time, each.different))
    is_customer = naming.is_customer(number.name) or number is sample.named(options.customer)
    if number.is_words or number.is_time or is_customer:
        return None
    whole = keys.whole_key(sample, number)
    if not whole.restarts or sample.named(options.item) in whole.key:
        return None
    known = sample.within(*key, *filter(None, map(sample.named, options.by)))
    return number.name, [each.name for each in whole.key if known.repeats and not known.determines(each)]


def _warn_of_restarts(sample: Sample, options: MiningOptions, where: Sql | None) -> None:
    workspace, found = sample.source.workspace, _restarts(sample, options)
    is_dated = any(each.is_date for each in _key(sample, options))
    # A number that restarts in each store may also do so on days that only later rows show.
    if found and (found[1] or not is_dated) and sample.rows > _ROWS / 2:
        wider = Sample(sample.source, where=where)
        found = _restarts(wider, options) or found
        workspace.drop(wider.table)
    if found and (lacking := " and ".join(found[1])):
        workspace.warn(
            f"{found[0]} seems to start again for each {lacking}, so different baskets are counted as one; "
            f"add {lacking} to basket"
        )


def _unused(sample: Sample, key: Key, options: MiningOptions) -> dict[str, str]:
    item = sample.named(options.item)
    found = {
        "customer": roles.customer(sample, key),
        "time": roles.date_of_sale(sample, key),
        "where": roles.without_returns(sample, roles.quantities(sample, key)),
        "parent": roles.parent(sample, key, item) if item and not options.one_per else None,
    }
    return {name: each for name, each in found.items() if each and not getattr(options, name, None)}


def look_at_unused_columns(source: Source, options: MiningOptions) -> None:
    """A view, a query or a stream is left alone: a second read may be slow, or take its rows away."""
    workspace = source.workspace
    if not (source.is_table or source.is_file or source.is_frame) or source.is_blank:
        return
    if not (options.basket and all(map(source.has, options.basket))):
        return
    if len(source.columns) <= len(options.basket) + 1:
        return
    # It is only advice, and any fault that matters will show again in the run.
    with suppress(Error):
        first = source.column("basket", options.basket[0]).name
        glance = workspace.row(
            "advice/probes.glance", relation=source.relation, key=first, enough=_ENOUGH_ROWS
        )
        if not any(glance.values()):
            return
        picked = source.predicate("where", options.where)
        # Asking a random condition now would change what the run itself picks.
        where = picked.sql if picked and picked.is_repeatable else None
        sample = Sample(source, where=where, reach=_ROWS)
        key = _key(sample, options)
        if len(key) == len(options.basket):
            sample.agreements([key, *((each,) for each in (*key, sample.named(options.item)) if each)])
            _warn_of_restarts(sample, options, where)
            if glance["has_enough"] and (unused := _unused(sample, key, options)):
                workspace.notes["unused_columns"] = unused
        workspace.drop(sample.table)

"""Reads a source as members, and what each holds."""

from dataclasses import dataclass, replace

from basketsql.commands.cluster import ClusterOptions
from basketsql.core import Members, match, names_in, summing_type
from basketsql.declarations import MiningOptions
from basketsql.errors import InputError
from basketsql.runs import Run
from basketsql.sources import NO_BASKET, advice, key_names, open_baskets, read_layout, with_row_numbers
from basketsql.workspace import Sql, Table


@dataclass(frozen=True)
class Loaded:
    members: Members
    # See sql/commands/cluster/reading.sql.
    names: Table
    key_names: list[str]
    # What a member is: baskets, customers or rows.
    noun: str
    rows: int
    are_attributes: bool
    value_type: Sql | None


def _spending(options: ClusterOptions, mining: MiningOptions) -> Sql:
    """A trip is told by what it holds, and not by its dearest item. A wide row's value is no one item's."""
    if not options.customer:
        return Sql("held")
    return Sql("value" if options.value and not mining.is_wide else "baskets" if options.basket else "rows")


def load(run: Run[ClusterOptions]) -> Loaded:
    workspace, options = run.workspace, run.options
    opened, mining = open_baskets(workspace, run.source, options.as_mining())
    keys = (options.customer,) if options.customer else options.basket
    if options.customer and opened.is_lines:
        raise InputError("customer cannot be used with layout lines, where a line is a basket")
    # A customer's whole history is one member, so the customer is the first key.
    source, mining = with_row_numbers(
        opened, replace(mining, basket=tuple(dict.fromkeys((*keys, *options.basket))))
    )
    with run.reading() as look_over:
        layout = read_layout(source, mining, has_baskets=bool(options.basket or not options.customer))
        if not (keys or source.is_lines or source.is_blank) and layout.own_items is layout.rows:
            raise advice.for_baskets(NO_BASKET, opened, options)
        basket_keys, layout = layout.keys, replace(layout, keys=len(keys) or 1)
        overview = look_over(layout)
        excluded = match(workspace, layout, overview.counts, names_in(exclude=options.exclude))
        type = summing_type(workspace, layout) if options.value else None
        steps = workspace.knowing(layout=layout, type=type)
        everyone = steps.table("cluster/reading.everyone")
        names = steps.table("cluster/reading.names", counts=overview.counts, excluded=excluded)
        known = {
            "everyone": everyone,
            "names": names,
            "spending": _spending(options, mining),
            "keys": basket_keys,
        }
        holdings = steps.table("cluster/reading.holdings", **known)
    features = workspace.table("clustering/vectors.features", holdings=holdings, names=names)
    workspace.drop_all(keep=[everyone, names, holdings, features])
    are_attributes = mining.layout == "attributes"
    noun = "customers" if options.customer else "rows" if are_attributes else "baskets"
    named = key_names(source, keys, taken=("cluster",))
    known = {"features": features, "level": min(1, len(layout.parents)), "are_attributes": are_attributes}
    turns = workspace.subquery("cluster/reading.turns", **known)
    members = Members(everyone, holdings, features, everyone.rows, bool(layout.parents), turns)
    return Loaded(members, names, named, noun, overview.rows, are_attributes, type)

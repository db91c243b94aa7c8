"""Reads a source as customers' elements."""

from dataclasses import dataclass, replace

from basketsql.commands.sequences import SequenceOptions
from basketsql.commands.sequences.time_limits import time_limits
from basketsql.core import Overview, assign_codes, names_in
from basketsql.declarations import MiningOptions
from basketsql.errors import InputError, LimitError
from basketsql.runs import Run
from basketsql.sources import (
    TEXT,
    Dating,
    Layout,
    Needs,
    Source,
    Term,
    advice,
    dates_of,
    item_name,
    list_cells,
    open_source,
    own_items_of,
    plain_layout,
)
from basketsql.workspace import Column, Expression, Sql, Table

_PLACE = Column("time", Sql("BIGINT"), "integer")


@dataclass(frozen=True)
class Timelines:
    overview: Overview
    codes: Table
    names: Table
    elements: Table
    events: Table


def _missing(options: SequenceOptions) -> str:
    return advice.required(options, "customer", "time", "item")


def _ordered_lists(source: Source, options: SequenceOptions) -> Layout | None:
    """A row is a customer, whose list is in order. A list inside it is one visit."""
    workspace, item = source.workspace, source.term("item", str(options.item))
    element = item.column.element
    if options.customer or not (element or item.column.kind == "text"):
        return None
    rows = source.selected({Sql("listed"): item}, options, numbered=True)
    lists = rows if element else list_cells.parsed(workspace, rows, Sql("listed"))
    if lists is None:
        return None
    options.refuse(("label",), "with LIST items")
    inner = element and element.element
    words = workspace.subquery("sequences/words", rows=lists, has_visits=False, is_nested=inner, labels=None)
    return plain_layout(workspace, rows, words, 1, (Sql("time"),), inner or element or TEXT)


def _layout(source: Source, options: SequenceOptions) -> tuple[Layout, Column]:
    workspace = source.workspace
    if source.is_lines:
        options.refuse(("customer", "time", "item", "label"), "with layout lines")
        key_name = "customer" if source.has("customer") else "line"
        names = {"key_1": key_name, "listed": "item", **({"visit": "visit"} if source.has("visit") else {})}
        terms = {Sql(ours): source.term("item", name) for ours, name in names.items()}
        rows, labels = source.selected(terms, options), source.declared.labels
        words = workspace.subquery(
            "sequences/words", rows=rows, has_visits="visit" in names, is_nested=False, labels=labels
        )
        carried = (Sql("time"), *([Sql("label")] if labels else []))
        return plain_layout(
            workspace, rows, words, 1, carried, terms[Sql("listed")].column.element or TEXT
        ), _PLACE
    if options.item and not options.time and (lists := _ordered_lists(source, options)):
        return lists, _PLACE
    if problem := _missing(options):
        raise advice.for_customers(problem, source, options)
    customer, time, item = (
        source.term(name, getattr(options, name)) for name in ("customer", "time", "item")
    )
    if not (time.column.is_number or time.column.kind in ("date", "timestamp") or source.is_blank):
        remedy = (
            "add its date, as in day + time"
            if time.column.type.lower().split()[0] == "time"
            else "cast it, or for a file give date_format"
        )
        raise InputError(
            f"time must be a number, date or timestamp, but {options.time} is {time.column.type}; {remedy}"
        )
    key = replace(
        customer.expression,
        sql=workspace.render("sequences/purchases.customer_with_time", customer=customer, time=time),
    )
    others = {
        Sql("time"): time,
        **{Sql(name): source.term(name, str(options.label)) for name in options.given("label")},
    }
    # Here a time may be a number, so it is taken for a date only where days are asked for.
    dating = Dating(source, options if options.given("window", "as_of") else replace(options, time=None))
    rows = dating.selected({Sql("key_1"): Term(key, customer.column), item_name(item): item, **others}, [])
    own_items, own_column = own_items_of(source, rows, item)
    if own_items is not rows:
        options.refuse(("label",), "with LIST items")
    return plain_layout(
        workspace, rows, own_items, 1, tuple(others), own_column, dating.calendar
    ), time.column


def load(run: Run[SequenceOptions]) -> Timelines:
    workspace, options = run.workspace, run.options
    wanted = options.layout or ("long" if options.given("customer", "time", "item") else None)
    if not (wanted == "lines" or options.item) and (
        unclear := advice.for_plain_file(
            _missing(options), workspace, run.source, options, advice.for_customers
        )
    ):
        raise unclear
    keys = (options.customer, options.item, options.label)
    needs = Needs.of(keys, (options.time, options.where, options.item_where), layout=wanted)
    source = open_source(workspace, run.source, options, replace(needs, takes_visits=True))
    with run.reading() as look_over:
        layout, time = _layout(source, options)
        limits = {} if source.is_blank else time_limits(workspace, options, time)
        overview = look_over(layout, exact=True)
        thresholds = MiningOptions(min_support=options.min_support, min_count=options.min_count)
        codes = assign_codes(workspace, layout, overview, thresholds, names_in(exclude=options.exclude))
        numbered = workspace.table("sequences/elements.numbered", layout=layout, codes=codes)
    if time.kind in ("date", "timestamp"):
        day = workspace.render("time/days.of_time", time=Term(Expression(Sql("time")), time))
        workspace.notes["dates"] = dates_of(workspace, numbered, day)
    run.expect(layout, overview)
    with workspace.engine.tuned():
        elements = workspace.table("sequences/elements.limited", numbered=numbered, time=time, limits=limits)
    names = workspace.table(
        "coding/names", codes=codes, counts=overview.counts, has_labels="label" in layout.carried
    )
    workspace.drop_all(keep=[codes, names, elements, overview.counts])
    largest = workspace.row("sequences/probes.largest_element", elements=elements)["items"]
    if largest > options.max_basket_size:
        raise LimitError(
            f"one customer has {largest:,} frequent items at one time, over max_basket_size "
            f"({options.max_basket_size:,}); check time, or raise min_support or min_count"
        )
    return Timelines(
        overview, codes, names, elements, workspace.table("sequences/purchases.events", elements=elements)
    )

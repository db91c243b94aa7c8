"""Reads a source as customers' elements."""

from dataclasses import dataclass, replace
from typing import Any

from basketsql.engines.base import Column
from basketsql.errors import InputError, LimitError
from basketsql.mining.coding import assign_codes
from basketsql.mining.named_items import names_in
from basketsql.mining.overview import Overview, take_overview
from basketsql.options.customers import SequenceOptions
from basketsql.options.mining import MineOptions
from basketsql.runs.workspace import Table, Workspace
from basketsql.sequential.time_limits import time_limits
from basketsql.sources.layouts import TEXT, Layout, item_name, own_items_of, plain_layout
from basketsql.sources.needs import Needs
from basketsql.sources.opening import open_source
from basketsql.sources.source import Source, Term
from basketsql.sqlgen.fragments import Sql

_PLACE = Column("time", Sql("BIGINT"), "integer")


@dataclass(frozen=True)
class Timelines:
    overview: Overview
    codes: Table
    names: Table
    elements: Table
    events: Table


def _layout(source: Source, options: SequenceOptions) -> tuple[Layout, Column]:
    workspace = source.workspace
    if source.is_lines:
        options.refuse(("customer", "time", "item", "label"), "with layout lines")
        key_name = "customer" if source.has("customer") else "line"
        names = {"key_1": key_name, "listed": "item", **({"visit": "visit"} if source.has("visit") else {})}
        terms = {Sql(ours): source.term("item", name) for ours, name in names.items()}
        rows, labels = source.selected(terms, options), source.declared.labels
        words = workspace.subquery("sequences/words", rows=rows, has_visits="visit" in names, labels=labels)
        carried = (Sql("time"), *([Sql("label")] if labels else []))
        return plain_layout(
            workspace, rows, words, 1, carried, terms[Sql("listed")].column.element or TEXT
        ), _PLACE
    options.require("customer", "time", "item")
    customer, time, item = (
        source.term(name, getattr(options, name)) for name in ("customer", "time", "item")
    )
    if not (time.column.is_number or time.column.kind in ("date", "timestamp") or source.is_blank):
        advice = (
            "add its date, as in day + time"
            if time.column.type == "TIME"
            else "cast it, or for a file give date_format"
        )
        raise InputError(
            f"time must be a number, date or timestamp, but {options.time} is {time.column.type}; {advice}"
        )
    key = replace(
        customer.expression,
        sql=workspace.render("sequences/purchases.customer_with_time", customer=customer, time=time),
    )
    others = {
        Sql("time"): time,
        **{Sql(name): source.term(name, str(options.label)) for name in options.given("label")},
    }
    rows = source.selected(
        {Sql("key_1"): Term(key, customer.column), item_name(item): item, **others}, options
    )
    own_items, own_column = own_items_of(source, rows, item)
    if own_items is not rows:
        options.refuse(("label",), "with LIST items")
    return plain_layout(workspace, rows, own_items, 1, tuple(others), own_column), time.column


def load(workspace: Workspace, source: Any, options: SequenceOptions) -> Timelines:
    wanted = options.layout or ("long" if options.given("customer", "time", "item") else None)
    if wanted == "long":
        options.require("customer", "time", "item")
    keys, others = (
        (options.customer, options.item, options.label),
        (options.time, options.where, options.item_where),
    )
    opened = open_source(workspace, source, options, Needs.of(keys, others, layout=wanted))
    with workspace.engine.transaction():
        layout, time = _layout(opened, options)
        limits = {} if opened.is_blank else time_limits(workspace, options, time)
        with workspace.engine.tuned():
            overview = take_overview(workspace, layout, options, exact=True)
            thresholds = MineOptions(min_support=options.min_support, min_count=options.min_count)
            codes = assign_codes(workspace, layout, overview, thresholds, names_in(exclude=options.exclude))
            elements = workspace.table(
                "sequences/elements", layout=layout, codes=codes, time=time, limits=limits
            )
    names = workspace.table(
        "baskets/names", codes=codes, counts=overview.counts, has_labels="label" in layout.carried
    )
    workspace.drop_all(keep=[codes, names, elements, overview.counts])
    workspace.cleanup.close()
    largest = workspace.row("sequences/probes.largest_element", elements=elements)["items"]
    if largest > options.max_basket_size:
        raise LimitError(
            f"one customer has {largest:,} frequent items at one time, over max_basket_size "
            f"({options.max_basket_size:,}); check time, or raise min_support or min_count"
        )
    return Timelines(
        overview, codes, names, elements, workspace.table("sequences/purchases.events", elements=elements)
    )

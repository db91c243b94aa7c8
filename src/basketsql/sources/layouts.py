"""Reads a source in its layout, as rows of (segment, basket, item)."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Protocol, TypeVar

from basketsql.declarations import MiningOptions
from basketsql.errors import InputError
from basketsql.sources import advice, list_cells, wide
from basketsql.sources.calendar import Calendar
from basketsql.sources.dating import Dating
from basketsql.sources.holdout import marked
from basketsql.sources.needs import Needs
from basketsql.sources.opening import open_source
from basketsql.sources.source import Source, Term
from basketsql.workspace import Column, Renderer, Sql, Workspace

TEXT = Column("item", Sql("VARCHAR"), "text")
BOOLEAN = Column("", Sql("BOOLEAN"), "boolean")
_NO_ITEM = "item is required, unless layout says otherwise"
NO_BASKET = "basket is required, unless item holds lists or is split"


@dataclass(frozen=True)
class Layout:
    """Three relations, each made from the one before; see the steps of these names in sql/sources/rows/."""

    rows: Sql
    own_items: Sql
    entries: Sql
    keys: int
    # Further columns that go with each item.
    carried: tuple[Sql, ...]
    # The items that rows give by themselves.
    own_column: Column
    segment_names: tuple[str, ...] = ()
    segment_columns: tuple[Column, ...] = ()
    parents: tuple[str, ...] = ()
    target: str | None = None
    class_column: Column | None = None
    value_column: Column | None = None
    # The columns that give items, where a classifier cuts them.
    cut_cells: tuple[Sql, ...] = ()
    # With `time`, and some baskets that have one.
    calendar: Calendar | None = None
    # The names of the columns of `allow_for`.
    allowed: tuple[str, ...] = ()

    @property
    def item_column(self) -> Column:
        """Items from several columns are text."""
        return TEXT if self.parents or self.target or self.own_column.kind == "text" else self.own_column

    @property
    def segments(self) -> int:
        return len(self.segment_names)

    def narrowed(self, pick: Callable[[Sql], Sql]) -> "Layout":
        return replace(self, rows=pick(self.rows), own_items=pick(self.own_items), entries=pick(self.entries))


def plain_layout(
    workspace: Renderer,
    rows: Sql,
    own_items: Sql,
    keys: int,
    carried: tuple[Sql, ...],
    item: Column,
    calendar: Calendar | None = None,
    segments: Mapping[str, Column] | None = None,
) -> Layout:
    """A layout with no parents or class."""
    by = (tuple(segments), tuple(segments.values())) if segments else ((), ())
    layout = Layout(rows, own_items, own_items, keys, carried, item, *by, calendar=calendar)
    return replace(layout, entries=workspace.subquery("rows/entries", layout=layout))


Given = TypeVar("Given", bound=MiningOptions)


def open_baskets(
    workspace: Workspace, source: Any, options: Given, predicates: tuple[str | None, ...] = ()
) -> tuple[Source, Given]:
    """The source, and the options with their layout settled."""
    layout = options.layout or ("long" if options.item else None)
    if not layout and (unclear := advice.for_plain_file(_NO_ITEM, workspace, source, options)):
        raise unclear
    keys = (
        *options.basket,
        options.item,
        options.label,
        options.one_per,
        options.customer,
        *options.taxonomy,
        *options.drop,
        *options.allow_for,
    )
    others = (
        options.where,
        options.basket_where,
        options.item_where,
        options.value,
        options.time,
        *predicates,
    )
    opened = open_source(
        workspace, source, options, Needs.of(keys, others, (options.target, *options.by), layout)
    )
    layout = layout or opened.layout or ("attributes" if opened.is_blank else None)
    if not layout:
        raise advice.for_baskets(_NO_ITEM, opened, options)
    if opened.layout and not options.layout:
        workspace.notes["layout"] = layout
    options = replace(options, layout=layout)
    options.check()
    if layout == "long":
        advice.look_at_unused_columns(opened, options)
    return opened, options


class HasTerms(Protocol):
    def term(self, option: str, text: str) -> Term: ...


def named_terms(source: HasTerms, option: str, texts: tuple[str, ...]) -> dict[str, Term]:
    terms = [source.term(option, text) for text in texts]
    names = [term.name(option) for term in terms]
    if len({name.lower() for name in names}) < len(names):
        raise InputError(f"{option} has two columns of one name: {', '.join(names)}")
    return dict(zip(names, terms, strict=True))


def refuse_clashes(names: Iterable[str], result_columns: tuple[str, ...]) -> None:
    for name in names:
        if name.lower() in result_columns:
            raise InputError(f"by: {name!r} is also a result column; rename it, as in '{name} AS by_{name}'")


def item_name(item: Term, *, is_split: bool = False) -> Sql:
    """The item's column in rows/selected.sql. One that holds several waits for rows/own_items.sql."""
    return Sql("listed" if is_split or item.column.element else "item")


def numbered(stem: str, terms: Iterable[Term]) -> dict[Sql, Term]:
    return {Sql(f"{stem}_{place}"): term for place, term in enumerate(terms, 1)}


def _item(source: Source, options: MiningOptions) -> Term:
    if source.is_lines:
        return source.term("item", "item")
    options.require("item")
    item = source.term("item", str(options.item))
    if item.column.kind == "list":
        options.refuse(("split",), "with an item that is a LIST already")
    return item


def own_items_of(source: Source, rows: Sql, item: Term, split: str | None = None) -> tuple[Sql, Column]:
    """The rows with one item each, and its type. They are `rows` itself where a row holds only one."""
    workspace, element = source.workspace, item.column.element
    listed = rows
    if item.column.kind == "text" and item.expression.name:
        column = item_name(item, is_split=bool(split))
        if parsed := list_cells.parsed(workspace, rows, column):
            listed, element, split = parsed, TEXT, None
    if not (element or split):
        return rows, item.column
    known = {"rows": listed, "split": split, "element": element, "labels": source.declared.labels}
    return workspace.subquery("rows/own_items", **known), element or TEXT


def read_layout(
    source: Source,
    options: MiningOptions,
    result_columns: tuple[str, ...] = (),
    period: tuple[Term, str] | None = None,
    also: Mapping[Sql, Term] | None = None,
    columns: wide.Columns = wide.Columns(),  # noqa: B008
    holdout: str | None = None,
    has_baskets: bool = True,
) -> Layout:
    """`also` has more columns to carry. The step in `period` makes its term the last segment.

    Without `has_baskets` the key is a customer, so each row goes by its own date.
    """
    workspace = source.workspace
    keys = [source.term("basket", text) for text in (("line",) if source.is_lines else options.basket)]
    segments = named_terms(source, "by", options.by)
    refuse_clashes(segments, result_columns)
    parents = named_terms(source, "taxonomy", options.taxonomy)
    target = named_terms(source, "target", (options.target,) if options.target else ())
    carried = {
        Sql(name): source.term(name, getattr(options, name))
        for name in options.given("label", "one_per", "customer", "value")
    } | dict(also or {})
    value = carried.get(Sql("value"))
    if value:
        source.require_number("value", value)
    allowed, dating = [source.term("allow_for", text) for text in options.allow_for], Dating(source, options)
    terms = {
        **numbered("segment", segments.values()),
        **({Sql("periods"): period[0]} if period else {}),
        **numbered("key", keys),
        **numbered("parent", parents.values()),
        **{Sql("class"): term for term in target.values()},
        **carried,
        **numbered("allowed", allowed),
        **dating.terms,
    }
    if held := source.predicate("holdout", holdout):
        terms[Sql("meets_holdout")] = Term(held, BOOLEAN)
    if options.is_wide:
        cells = columns.pick(source, options, taken=terms.values())
        terms |= numbered("cell", cells)
    else:
        item = _item(source, options)
        terms[item_name(item, is_split=bool(options.split))] = item

    key_names = list(numbered("key", keys if has_baskets else ()))
    rows = dating.selected(terms, key_names, basket_where=options.basket_where, numbered=not keys)
    source.note_personal_columns(rows, terms)
    if held and holdout:
        rows = marked(workspace, rows, key_names, holdout, options)
    if period:
        rows = workspace.subquery(period[1], rows=rows, place=len(segments) + 1)
    if options.is_wide:
        own_items, item_column = wide.cell_items(source, rows, cells, options, columns), TEXT
    else:
        own_items, item_column = own_items_of(source, rows, item, options.split)
        if own_items is not rows:
            options.refuse(("label", "value"), "with LIST or split items")
        elif not (options.basket or source.is_blank):
            raise advice.for_baskets(NO_BASKET, source, options)
    source.warn_of_lost_lines(keys if options.basket else [], options.where)
    layout = Layout(
        rows=rows,
        own_items=own_items,
        entries=own_items,
        segment_names=(*segments, *(["period"] if period else [])),
        keys=len(keys) or 1,
        parents=tuple(parents),
        target=next(iter(target), None),
        carried=(
            *carried,
            *[Sql("label")] * bool(source.declared.labels),
            *[Sql("is_held_out")] * bool(held),
        ),
        own_column=item_column,
        segment_columns=(*(term.column for term in segments.values()), *([TEXT] if period else [])),
        class_column=next((term.column for term in target.values()), None),
        value_column=value.column if value else None,
        calendar=dating.calendar,
        allowed=tuple(
            term.expression.name or text for term, text in zip(allowed, options.allow_for, strict=True)
        ),
    )
    return replace(layout, entries=workspace.subquery("rows/entries", layout=layout))

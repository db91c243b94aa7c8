"""Reads a source as what each customer bought."""

from typing import Any

from basketsql.engines.base import Column
from basketsql.errors import InputError
from basketsql.mining.evidence import checked_magnitude
from basketsql.mining.named_items import match, names_in
from basketsql.mining.overview import warn_of_nulls
from basketsql.options.customers import RecommendOptions
from basketsql.recommender.model import Model
from basketsql.runs.workspace import Workspace
from basketsql.sources.layouts import named_terms, numbered, plain_layout
from basketsql.sources.needs import Needs
from basketsql.sources.opening import open_source
from basketsql.sources.source import Source, Term
from basketsql.sqlgen.expressions import Expression
from basketsql.sqlgen.fragments import Sql

_BOOLEAN = Column("", Sql("BOOLEAN"), "boolean")


def _terms(source: Source, options: RecommendOptions, parents: dict[str, Term]) -> dict[Sql, Term]:
    terms = {
        Sql(name): source.term(name, getattr(options, name))
        for name in options.given("customer", "item", "label", "value")
    }
    if terms[Sql("item")].column.element:
        raise InputError("item must be one item a row; unnest a LIST in a SELECT first")
    if options.value:
        source.require_number("value", terms[Sql("value")])
    for name, option, default in (("is_eligible", "eligible", "true"), ("is_held_out", "holdout", "false")):
        terms[Sql(name)] = Term(
            source.predicate(option, getattr(options, option)) or Expression(Sql(default)), _BOOLEAN
        )
    keys = (source.term("basket", text) for text in options.basket)
    return terms | numbered("key", keys) | numbered("parent", parents.values())


def load(workspace: Workspace, source: Any, options: RecommendOptions) -> Model:
    keys = (options.customer, options.item, options.label, *options.basket, *options.taxonomy)
    others = (options.value, options.where, options.item_where, options.eligible, options.holdout)
    opened = open_source(workspace, source, options, Needs.of(keys, others))
    parents = named_terms(opened, "taxonomy", options.taxonomy)
    terms = _terms(opened, options, parents)
    with workspace.engine.transaction():
        rows = opened.selected(terms, options)
        model = Model(workspace, rows=rows, parents=list(parents), levels=len(parents), top=options.top)
        model.known["seen"] = model.inline("rows")
        found = model.known["findings"] = model.rows("findings")[0]
        total = model.known["total"] = model.add("people").rows
        if not total and not options.allow_empty:
            cause = "no row with a customer is left" if found["rows"] else "no row is selected"
            raise InputError(f"there is nothing to learn from: {cause}; if that is expected, use allow_empty")
        warn_of_nulls(workspace, found["skipped"], found["null_items"])
        layout = plain_layout(workspace, rows, rows, 1, (), terms[Sql("item")].column)
        products = model.add("products", has_labels=bool(options.label), item_column=layout.item_column)
        if options.value:
            checked_magnitude(workspace, layout)
        excluded = match(workspace, layout, products, names_in(exclude=options.exclude))
        model.add("purchases", excluded=excluded, has_value=bool(options.value), keys=len(options.basket))
        if options.holdout:
            model.add("later")
    workspace.drop(rows)
    workspace.cleanup.close()
    return model

"""Reads a source as what each customer bought."""

from dataclasses import dataclass
from typing import Any

from basketsql.errors import InputError
from basketsql.mining.evidence import checked_magnitude
from basketsql.mining.named_items import match, names_in
from basketsql.mining.overview import filled_rows, warn_of_nulls
from basketsql.options.customers import RecommendOptions
from basketsql.runs.workspace import Table, Workspace
from basketsql.sources.holdout import marked
from basketsql.sources.layouts import BOOLEAN, named_terms, numbered, plain_layout
from basketsql.sources.needs import Needs
from basketsql.sources.opening import open_source
from basketsql.sources.source import Source, Term
from basketsql.sqlgen.expressions import Expression
from basketsql.sqlgen.fragments import Sql
from basketsql.storage.drops import Load


@dataclass(frozen=True)
class Shoppers:
    """What the recommender knows of its source. sql/README.md describes each table."""

    load: Load
    # How many columns of parents there are.
    levels: int
    people: Table
    products: Table
    purchases: Table
    lineage: Table
    holdings: Table
    features: Table
    # What was bought in the held-out rows.
    later: Table | None


def _terms(source: Source, options: RecommendOptions, parents: dict[str, Term]) -> dict[Sql, Term]:
    terms = {
        Sql(name): source.term(name, getattr(options, name))
        for name in options.given("customer", "item", "label", "value")
    }
    if terms[Sql("item")].column.element:
        raise InputError("item must be one item a row; unnest a LIST in a SELECT first")
    if options.value:
        source.require_number("value", terms[Sql("value")])
    for name, option, default in (("is_eligible", "eligible", "true"), ("meets_holdout", "holdout", "false")):
        terms[Sql(name)] = Term(
            source.predicate(option, getattr(options, option)) or Expression(Sql(default)), BOOLEAN
        )
    keys = (source.term("basket", text) for text in options.basket)
    return terms | numbered("key", keys) | numbered("parent", parents.values())


def load(workspace: Workspace, source: Any, options: RecommendOptions) -> Shoppers:
    keys = (options.customer, options.item, options.label, *options.basket, *options.taxonomy)
    others = (options.value, options.where, options.item_where, options.eligible, options.holdout)
    opened = open_source(workspace, source, options, Needs.of(keys, others))
    parents = named_terms(opened, "taxonomy", options.taxonomy)
    terms = _terms(opened, options, parents)
    with workspace.engine.transaction():
        rows = selected = opened.selected(terms, options)
        opened.note_personal_columns(rows, terms)
        if options.holdout:
            basket = [name for name in terms if name.startswith("key_")]
            rows = marked(workspace, rows, basket and [Sql("customer"), *basket], options.holdout, options)
        seen = workspace.subquery("recommend/shoppers.seen", rows=rows, has_holdout=bool(options.holdout))
        found = workspace.row("recommend/probes.totals", rows=rows)
        people = workspace.table("recommend/shoppers.people", seen=seen)
        if not people.rows and not options.allow_empty:
            cause = "no row with a customer is left" if found["rows"] else "no row is selected"
            raise InputError(f"there is nothing to learn from: {cause}; if that is expected, use allow_empty")
        warn_of_nulls(workspace, found["skipped"], found["null_items"])
        size = Load(found["rows"], found["item_rows"], filled_rows(workspace, rows, options))
        layout = plain_layout(workspace, rows, rows, 1, (), terms[Sql("item")].column)
        products = workspace.table(
            "recommend/products",
            seen=seen,
            levels=len(parents),
            has_labels=bool(options.label),
            item_column=layout.item_column,
        )
        if options.value:
            checked_magnitude(workspace, layout)
        excluded = match(workspace, layout, products, names_in(exclude=options.exclude))
        known = {"people": people, "products": products}
        spending = {"has_value": bool(options.value), "keys": len(options.basket)}
        purchases = workspace.table("recommend/purchases", seen=seen, excluded=excluded, **known, **spending)
        later = workspace.table("recommend/later", rows=rows, **known) if options.holdout else None
    workspace.drop(selected)
    workspace.cleanup.close()
    with workspace.engine.tuned():
        lineage = workspace.table("recommend/lineage", products=products, parents=list(parents))
        holdings = workspace.table("recommend/holdings", purchases=purchases, lineage=lineage)
        features = workspace.table("recommend/features", holdings=holdings, lineage=lineage)
    return Shoppers(size, len(parents), people, products, purchases, lineage, holdings, features, later)

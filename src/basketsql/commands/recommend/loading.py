"""Reads a source as what each customer bought."""

from dataclasses import dataclass, replace

from basketsql.commands.recommend import RecommendOptions
from basketsql.core import checked_magnitude, match, names_in
from basketsql.errors import InputError
from basketsql.runs import Run
from basketsql.sources import (
    BOOLEAN,
    Dating,
    Needs,
    Source,
    Term,
    advice,
    marked,
    named_terms,
    numbered,
    one_side,
    open_source,
    plain_layout,
)
from basketsql.workspace import Expression, Sql, Table


@dataclass(frozen=True)
class Shoppers:
    """What the recommender knows of its source. sql/README.md describes each table."""

    rows: int
    # The names of the columns of parents, and those of the basket's key in our tables.
    parents: list[str]
    keys: list[Sql]
    people: Table
    products: Table
    # A row for each customer and product, and with `repeats` for each visit too.
    purchases: Table
    # What was bought in the held-out rows: with `repeats`, on each customer's first visit there.
    later: Table | None


def _terms(source: Source, options: RecommendOptions, parents: dict[str, Term]) -> dict[Sql, Term]:
    terms = {
        Sql(name): source.term(name, getattr(options, name))
        for name in options.given("customer", "item", "label", "value")
    }
    if options.repeats and options.holdout:
        terms[Sql("time")] = source.term("time", str(options.time))
    if terms[Sql("item")].column.element:
        raise InputError("item must be one item a row; unnest a LIST in a SELECT first")
    if options.value:
        source.require_number("value", terms[Sql("value")])
    for name, option, default in (("is_eligible", "eligible", "true"), ("meets_holdout", "holdout", "false")):
        terms[Sql(name)] = Term(
            source.predicate(option, getattr(options, option)) or Expression(Sql(default)), BOOLEAN
        )
    # A customer's whole history is counted as one basket, so the customer is the first key.
    keys = (terms[Sql("customer")], *(source.term("basket", text) for text in options.basket))
    return terms | numbered("key", keys) | numbered("parent", parents.values())


def load(run: Run[RecommendOptions]) -> Shoppers:
    workspace, options = run.workspace, run.options
    if options.repeats:
        options = replace(options, taxonomy=(), value=None)
    keys = (options.customer, options.item, options.label, *options.basket, *options.taxonomy)
    others = (
        options.value,
        options.where,
        options.item_where,
        options.eligible,
        options.holdout,
        options.time,
    )
    problem = advice.required(options, "customer", "item")
    if problem and (
        unclear := advice.for_plain_file(problem, workspace, run.source, options, advice.for_customers)
    ):
        raise unclear
    opened = open_source(workspace, run.source, options, Needs.of(keys, others))
    if problem:
        raise advice.for_customers(problem, opened, options)
    parents = named_terms(opened, "taxonomy", options.taxonomy)
    terms = _terms(opened, options, parents)
    with run.reading() as look_over:
        dating = Dating(opened, options)
        basket = [name for name in terms if name.startswith("key_") and options.basket]
        learnt = rows = selected = dating.selected(terms, basket)
        opened.note_personal_columns(rows, terms)
        if options.holdout:
            rows = marked(workspace, rows, basket, options.holdout, options)
            learnt = one_side(workspace, rows)
        layout = plain_layout(workspace, learnt, learnt, 1, (), terms[Sql("item")].column, dating.calendar)
        overview = look_over(layout)
        total = (
            workspace.row("lib/relations.row_count", table=rows)["total"]
            if options.holdout
            else overview.rows
        )
        seen = workspace.subquery("recommend/shoppers.seen", rows=learnt)
        people = workspace.table("recommend/shoppers.people", seen=seen)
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
        known = {
            "people": people,
            "products": products,
            "excluded": excluded,
            "has_value": bool(options.value),
        }
        steps = workspace.knowing(keys=basket[1:], **known)
        purchases = steps.table(
            "recommend/visits.learnt" if options.repeats else "recommend/purchases", seen=seen
        )
        held_out = "recommend/visits.held_out" if options.repeats else "recommend/later"
        later = steps.table(held_out, rows=rows) if options.holdout else None
    run.expect(layout, overview, customer=workspace.column(people, "customer"))
    workspace.drop(*workspace.read_by(selected), overview.counts)
    return Shoppers(total, list(parents), basket[1:], people, products, purchases, later)

"""The macros, and the arguments that each takes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product

from basketsql.commands.install import statements
from basketsql.declarations import Thresholds
from basketsql.workspace import DUCKDB, Chain, Renderer, Sql

# One statement counts all pairs at once, so it cannot take baskets as large as a run does.
OF_FINDINGS = {"min_count": 5, "max_basket_size": 5000}
_SOURCE = ("source", "basket", "item")
_ITEMSETS, _RULES = {"max_itemsets": Thresholds.max_itemsets}, {"max_rules": Thresholds.max_rules}


@dataclass(frozen=True)
class Form:
    """One of the ways to call a macro; see install/definition.sql."""

    parameters: list[Sql]
    given: Sql
    statement: Sql
    numbers: Mapping[Sql, int]


@dataclass(frozen=True)
class Macro:
    statement: Callable[[Chain, list[Sql]], Sql]
    required: tuple[str, ...] = _SOURCE
    # With their defaults. The statement is given each of the `numbers` as text.
    optional: tuple[str, ...] = ()
    numbers: Mapping[str, int] = field(default_factory=dict)
    # Columns that add to the result's. Forms must differ in their number of parameters.
    adding: tuple[str, ...] = ("segment",)

    @property
    def name(self) -> str:
        return self.statement.__name__

    def _given(self, columns: dict[Sql, Sql]) -> Iterator[Sql]:
        render = Renderer(DUCKDB).render
        if "cart" in self.required:
            yield render("install/given.published")
            yield render("install/given.texts", values=Sql("unnest(CAST(cart AS VARCHAR[]))"))
            return
        yield render("install/given.rows", columns=columns)
        if "wanted" in self.required:
            yield render("install/given.texts", values=Sql("wanted"))
        if "max_itemsets" in self.numbers:
            known = {"has_rules": "max_rules" in self.numbers, "has_segments": "segment_1" in columns}
            yield render("install/thresholds", **known)

    def forms(self) -> Iterator[Form]:
        for chosen in product(*([(), (name,)] for name in self.adding)):
            added = sum(chosen, ())
            ours = {"basket": "key_1", "segment": "segment_1"}
            columns = {Sql(ours.get(name, name)): Sql(name) for name in ("basket", "item", "label", *added)}
            numbers = {**self.numbers, **({"min_customers": 0} if "customer" in added else {})}
            defaults = (f"{name} := {default or 'NULL'}" for name, default in numbers.items())
            yield Form(
                [*map(Sql, (*self.required, *added, *defaults, *self.optional))],
                Sql(",\n".join(self._given(columns))),
                self.statement(Chain(DUCKDB), list(columns)),
                {Sql(name): default for name, default in numbers.items()},
            )


_LABEL = "label := NULL"
_OF_ITEMSETS = ("min_support := NULL", "min_count := NULL", "max_length := NULL", _LABEL)
MACROS = (
    Macro(statements.pair_findings, _SOURCE, (_LABEL,), OF_FINDINGS, ("segment", "customer")),
    Macro(statements.goes_with, (*_SOURCE, "wanted"), (_LABEL,)),
    Macro(statements.complete_cart, ("name", "cart"), ("skip_unknown := false",), {"top": 10}, ()),
    Macro(statements.frequent_itemsets, _SOURCE, _OF_ITEMSETS, _ITEMSETS),
    Macro(
        statements.association_rules, _SOURCE, (*_OF_ITEMSETS, "min_confidence := 0.1"), _ITEMSETS | _RULES
    ),
)

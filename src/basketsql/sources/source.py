"""A source as the engine can read it, and what a user's column options mean on it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from basketsql.engines.base import Column
from basketsql.errors import InputError, nearest
from basketsql.options.common import RunOptions
from basketsql.sqlgen import expressions
from basketsql.sqlgen.expressions import Expression
from basketsql.sqlgen.fragments import Dialect, Sql
from basketsql.workspace import Workspace

_KEYS = ("basket", "item", "label", "customer", "one_per", "taxonomy")
_PREDICATES = ("where", "item_where", "before", "after", "eligible", "holdout")


@dataclass(frozen=True)
class Needs:
    """What a run will ask of its source. A file's columns get their types from this."""

    # Options that name keys and items, which stay text.
    keys: tuple[str, ...] = ()
    # Predicates, amounts and times, which get their natural type.
    others: tuple[str, ...] = ()
    # Segments and classes, which get their natural type where that merges no values.
    segments: tuple[str, ...] = ()
    every_column: bool = False
    lines: bool = False

    @classmethod
    def of(
        cls,
        keys: Iterable[str | None],
        others: Iterable[str | None],
        segments: Iterable[str | None] = (),
        **flags: bool,
    ) -> "Needs":
        return cls(
            tuple(filter(None, keys)), tuple(filter(None, others)), tuple(filter(None, segments)), **flags
        )

    def words(self, dialect: Dialect, options: Iterable[str] | None = None) -> set[str]:
        chosen = (*self.keys, *self.others, *self.segments) if options is None else options
        return {word for option in chosen for word in expressions.words(option, dialect)}


@dataclass(frozen=True)
class Term:
    """A column option, checked against the source."""

    expression: Expression
    column: Column

    @property
    def sql(self) -> Sql:
        return self.expression.sql

    def name(self, option: str) -> str:
        if self.expression.name is None:
            raise InputError(f"an expression in {option} needs a name: add AS name to {self.sql[1:-1]}")
        return self.expression.name


@dataclass
class Source:
    workspace: Workspace
    # What follows FROM.
    relation: Sql
    # Whether two reads in one transaction give the same rows, and cheaply.
    is_repeatable: bool
    is_lines: bool = False
    # A text file with no rows has no types to check a predicate against.
    is_blank: bool = False
    # For a file's key that a predicate needs typed: the column that holds its text.
    key_texts: Mapping[str, str] = field(default_factory=dict)
    columns: list[Column] = field(init=False)

    def __post_init__(self) -> None:
        self.columns = [
            each for each in self.workspace.columns(self.relation) if each.name not in self.key_texts.values()
        ]

    @property
    def dialect(self) -> Dialect:
        return self.workspace.dialect

    def _named(self, text: str) -> Column | None:
        exact = [column for column in self.columns if column.name == text]
        loose = [column for column in self.columns if column.name.strip().casefold() == text.casefold()]
        return next(iter(exact or loose), None)

    def has(self, name: str) -> bool:
        return self._named(name) is not None

    def _unknown(self, option: str, text: str) -> str:
        return f"{option}: there is no column {text!r}{nearest(text, (each.name for each in self.columns))}"

    def column(self, option: str, text: str) -> Column:
        found = self._named(text) or self._named(expressions.name_parts(text)[-1] if text[0] == '"' else text)
        if found is None:
            raise InputError(self._unknown(option, text))
        return found

    def column_term(self, column: Column) -> Term:
        return Term(Expression(self.workspace.dialect.identifier(column.name), column.name), column)

    def term(self, option: str, text: str) -> Term:
        if self._named(text) or re.fullmatch(r'\w+|"[^"]*"', text):
            column = self.column(option, text)
            if option in _KEYS and column.name in self.key_texts:
                copy = self.dialect.identifier(self.key_texts[column.name])
                return Term(Expression(copy, column.name), Column(column.name, Sql("VARCHAR"), "text"))
            return self.column_term(column)
        expression = expressions.expression(text, self.workspace.dialect, option)
        return Term(expression, self._checked(option, text, expression))

    def predicate(self, option: str, text: str | None) -> Expression | None:
        if text is None or self.is_blank:
            return None
        if self._named(text):
            term = self.term(option, text)
            expression, column = term.expression, term.column
        else:
            expression = expressions.expression(text, self.workspace.dialect, option)
            column = self._checked(option, text, expression)
        if column.kind != "boolean":
            raise InputError(f"{option} must be true or false for each row, but {text} is {column.type}")
        # What binds as a column, such as a window function, may still not do in a WHERE.
        filtered = self.workspace.subquery("select", relation=self.relation, where=expression.sql)
        self.workspace.columns(filtered, blame=option)
        return expression

    def require_number(self, option: str, term: Term) -> None:
        if term.column.is_number or self.is_blank:
            return
        message = f"{option} must be a number, but {term.sql} is {term.column.type}"
        if term.column.kind == "text":
            for cell in self.workspace.rows("baskets/not_a_number", relation=self.relation, value=term.sql):
                message += f" and holds {cell['written'][:40]!r}"
        raise InputError(message)

    def selected(self, terms: Mapping[Sql, Term], options: RunOptions, *, numbered: bool = False) -> Sql:
        """The rows that `where` picks. They are copied unless reading them again is sure to give the same."""
        filters = {name: self.predicate(name, getattr(options, name)) for name in ("where", "item_where")}
        used = [*(term.expression for term in terms.values()), *filter(None, filters.values())]
        in_place = self.is_repeatable and not numbered and all(each.is_repeatable for each in used)
        step = self.workspace.subquery if in_place else self.workspace.copy_of_source
        return step("baskets/rows", relation=self.relation, terms=terms, numbered=numbered, **filters)

    def _checked(self, option: str, text: str, expression: Expression) -> Column:
        try:
            # Beside *, an aggregate does not bind, as it must not.
            return self.workspace.columns(self.relation, expression.sql, blame=option)[-1]
        except InputError:
            # More likely a misspelt name with spaces than broken SQL.
            if re.fullmatch(r"[\w .-]+", text) and option not in _PREDICATES:
                raise InputError(self._unknown(option, text)) from None
            raise

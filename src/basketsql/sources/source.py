"""A source as the engine can read it, and what a user's column options mean on it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from basketsql.declarations import RunOptions
from basketsql.errors import InputError, nearest
from basketsql.sources.needs import Declared
from basketsql.workspace import Column, Dialect, Expression, Sql, Workspace, expressions

_KEYS = ("basket", "item", "label", "customer", "one_per", "taxonomy")
_PREDICATES = ("where", "basket_where", "item_where", "before", "after", "eligible", "holdout")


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


@dataclass(frozen=True)
class Cell:
    """A column of a wide table, which gives items."""

    # Its number among the rows' cells, and its name as the source wrote it.
    place: int
    name: str
    column: Column
    # For a column that is cut: each range's top, and its item.
    ranges: Sequence[tuple[str, str]] = ()
    # Or each cut, with the items of the values that are at most that, and above it.
    cuts: Sequence[tuple[str, str, str]] = ()
    # Whole numbers that were saved as 7.0.
    ends_in_zero: bool = False


@dataclass
class Source:
    workspace: Workspace
    # What follows FROM.
    relation: Sql
    # Whether two reads in one transaction give the same rows, and cheaply.
    is_repeatable: bool
    is_file: bool = False
    # A stored table, and not a view or a query, which may take long to give its first rows.
    is_table: bool = False
    # Held in memory, and not a stream that can be read only once.
    is_frame: bool = False
    # The layout that its format implies.
    layout: str | None = None
    declared: Declared = field(default_factory=Declared)
    # A text file with no rows has no types to check a predicate against.
    is_blank: bool = False
    # For a file's key that a predicate needs typed: the column that holds its text.
    key_texts: Mapping[str, str] = field(default_factory=dict)
    # Whether it gives its rows only once.
    is_stream: bool = False
    # With a window: a condition that every row of its baskets meets.
    span: Sql | None = None
    columns: list[Column] = field(init=False)

    def __post_init__(self) -> None:
        self.columns = [
            each for each in self.workspace.columns(self.relation) if each.name not in self.key_texts.values()
        ]

    @property
    def dialect(self) -> Dialect:
        return self.workspace.dialect

    @property
    def is_lines(self) -> bool:
        return self.layout == "lines"

    def declare_names(self, written: Sequence[str]) -> None:
        """Where the engine has renamed a column that differs from another only in letter case."""
        if len(written) == len(self.columns) > len({name.casefold() for name in written}):
            names = dict(zip((column.name for column in self.columns), written, strict=True))
            self.declared = replace(self.declared, names=names)

    def written_name(self, column: Column) -> str:
        return self.declared.names.get(column.name, column.name)

    def _named(self, text: str) -> Column | None:
        exact = [column for column in self.columns if text in (column.name, self.written_name(column))]
        loose = [column for column in self.columns if column.name.strip().casefold() == text.casefold()]
        return next(iter(exact or loose), None)

    def has(self, name: str) -> bool:
        return self._named(name) is not None

    def _unknown(self, option: str, text: str) -> str:
        if self.is_file and re.fullmatch(r"column\d+", text.lower()) and not self.has("column1"):
            return f"{option}: there is no column {text!r}; with no header, give header=False (--no-header)"
        return f"{option}: there is no column {text!r}{nearest(text, (each.name for each in self.columns))}"

    def column(self, option: str, text: str) -> Column:
        found = self._named(text) or self._named(expressions.name_parts(text)[-1] if text[0] == '"' else text)
        if found is None:
            raise InputError(self._unknown(option, text))
        return found

    def column_term(self, column: Column, *, is_key: bool = False) -> Term:
        if is_key and column.name in self.key_texts:
            copy = self.dialect.identifier(self.key_texts[column.name])
            return Term(Expression(copy, column.name), Column(column.name, Sql("VARCHAR"), "text"))
        return Term(Expression(self.workspace.dialect.identifier(column.name), column.name), column)

    def term(self, option: str, text: str) -> Term:
        if self._named(text) or re.fullmatch(r'\w+|"[^"]*"', text):
            return self.column_term(self.column(option, text), is_key=option in _KEYS)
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
        filtered = self.workspace.subquery(
            "lib/relations.select", relation=self.relation, where=expression.sql
        )
        self.workspace.columns(filtered, blame=option)
        if self.is_file:
            # A constant that does not fit its column shows only once a row is read.
            with self._explaining(text, f"{option}: "):
                self.workspace.rows(
                    "rows/probes.try_predicate", relation=self.relation, predicate=expression.sql
                )
        return expression

    def about_serial_dates(self, column: Column) -> str:
        return (
            f"if {column.name} holds a spreadsheet's serial dates, write "
            f"(DATE '1899-12-30' + floor({self.dialect.identifier(column.name)})::INT) for it"
        )

    @contextmanager
    def _explaining(self, text: str, start: str = "") -> Iterator[None]:
        """A file's types are our own reading of it, so an error in SQL says what they are."""
        try:
            yield
        except InputError as error:
            words = expressions.words(text, self.dialect)
            used = [each for each in self.columns if self.is_file and each.name.casefold() in words]
            notes = [f"the column {each.name} was read as {each.type}" for each in used]
            if re.search(r"(?i)date|time|year|month|week|quarter|day\w*\(|\d{4}-\d\d", f"{text} {error}"):
                notes += [self.about_serial_dates(each) for each in used if each.is_number][:1]
            raise InputError("; ".join([f"{start}{error}", *notes])) from None

    def warn_of_lost_lines(self, keys: Sequence[Term], where: str | None) -> None:
        """Shops export an order's own columns on its first line alone, so `where` would keep only that."""
        if not (where and keys and (self.is_repeatable or self.is_file or self.is_frame)):
            return
        predicate = self.predicate("where", where)
        if predicate is None:
            return
        known = {"relation": self.relation, "predicate": predicate.sql, "span": self.span}
        with self.workspace.engine.as_the_user():
            if not self.workspace.rows("rows/probes.undecided_row", **known):
                return
            lost = self.workspace.row("rows/probes.lost_lines", keys=keys, **known)["lost"]
        if lost:
            self.workspace.warn(
                f"where reads a column that is filled on only one row of each basket, so it leaves out "
                f"the other rows of the baskets that it picks ({lost:,}); to keep them, use basket_where"
            )

    def require_number(self, option: str, term: Term) -> None:
        if term.column.is_number or self.is_blank:
            return
        message = f"{option} must be a number, but {term.sql} is {term.column.type}"
        if term.column.kind == "text":
            for cell in self.workspace.rows(
                "rows/probes.not_a_number", relation=self.relation, value=term.sql
            ):
                message += f" and holds {cell['written'][:40]!r}"
        raise InputError(message)

    def selected(
        self,
        terms: Mapping[Sql, Term],
        options: RunOptions,
        *,
        basket_where: str | None = None,
        numbered: bool = False,
    ) -> Sql:
        """The rows that the options pick. They are copied, unless a second read is sure to match."""
        filters = {name: self.predicate(name, getattr(options, name)) for name in ("where", "item_where")}
        filters["basket_where"] = self.predicate("basket_where", basket_where)
        keys = [term for name, term in terms.items() if name.startswith("key_")]
        relation, span = self.relation, self.span
        if filters["basket_where"] and keys and not self.is_repeatable:  # It is read twice.
            relation, span = self._copy(), None
        used = [*(term.expression for term in terms.values()), *filter(None, filters.values())]
        in_place = self.is_repeatable and not (numbered or basket_where or span)
        in_place = in_place and all(each.is_repeatable for each in used)
        terms = {name: self._with_collation_known(term) for name, term in terms.items()}
        step = self.workspace.subquery if in_place else self.workspace.copy_of_source
        known = {"relation": relation, "span": span, "terms": terms, "keys": keys, "numbered": numbered}
        return step("rows/selected", **known, **filters)

    def _copy(self) -> Sql:
        copy = self.workspace.copy_of_source("lib/relations.select", relation=self.relation, where=self.span)
        return Sql("{} AS source").fill(copy)

    def make_rereadable(self) -> None:
        if self.is_stream:
            self.relation, self.is_stream, self.is_repeatable = self._copy(), False, True

    def note_personal_columns(self, rows: Sql, terms: Mapping[Sql, Term]) -> None:
        """Find the columns that name a customer as an address does, so that the report can leave them out."""
        shown = {
            name: term
            for name, term in terms.items()
            if name.startswith(("segment_", "parent_", "class", "item", "label"))
            or (name.startswith("cell_") and term.column.kind == "text")
        }
        if "customer" in terms and shown:
            known = {"rows": rows, "columns": list(shown)}
            found = (
                shown[row["name"]] for row in self.workspace.rows("rows/probes.personal_columns", **known)
            )
            if names := sorted({term.expression.name or term.sql[1:-1] for term in found}):
                self.workspace.notes["personal_columns"] = names

    def _with_collation_known(self, term: Term) -> Term:
        """Taking a collation off costs more than counting the text does, so it is done only where needed."""
        if term.column.kind != "text" or not self.workspace.engine.is_uncollated(term.sql, self.relation):
            return term
        return replace(term, column=replace(term.column, is_uncollated=True))

    def _checked(self, option: str, text: str, expression: Expression) -> Column:
        try:
            # Beside *, an aggregate does not bind, as it must not.
            with self._explaining(text):
                added = self.workspace.columns(self.relation, expression.sql, blame=option)
        except InputError:
            # More likely a misspelt name with spaces than broken SQL.
            if re.fullmatch(r"[\w .-]+", text) and option not in _PREDICATES:
                raise InputError(self._unknown(option, text)) from None
            raise
        if len(added) > len(self.columns) + len(self.key_texts) + 1:
            advice = "; for items in several columns, use layout columns" if option == "item" else ""
            raise InputError(f"{option} must give one column, but {text} gives several{advice}")
        return added[-1]

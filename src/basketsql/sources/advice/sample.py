"""A bounded sample of a source, and the figures that sql/sources/advice/ gives about its columns."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlglot import Tokenizer

from basketsql.sources.needs import HEAD
from basketsql.sources.source import Source
from basketsql.workspace import Column, Row, Sql

# A figure this near to 1 means "always", since real data has slips.
ALWAYS = 0.95
_REACH = 300_000
_MOST_COLUMNS = 200
_MOST_CELLS = 200_000
# Pairs of columns are judged only among the first so many.
_MOST_PAIRED = 40


@dataclass(frozen=True, eq=False)
class Profile:
    """A column that holds something. The figures are those of advice/columns.sql."""

    column: Column
    place: int
    filled: float
    different: float
    chance: float
    numbers: float
    fractions: float
    cents: float
    tens: float
    negatives: float
    zeros: float
    ones: float
    small: float
    least: float
    most: float
    mean: float
    dates: float
    year_first: float
    day_is_plain: float
    clocks: float
    words: float
    numerals: float
    answers: float
    lists: float
    separated: float
    shared: float

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def is_number(self) -> bool:
        return self.numbers >= ALWAYS and not self.is_time

    @property
    def is_date(self) -> bool:
        # Seconds or milliseconds since 1970, over some weeks at least.
        is_epoch = any(
            6e8 < self.least / unit < self.most / unit - 2e6 < 2.2e9
            for unit in (1, 1000)
            if self.numbers == 1
        )
        return self.dates >= ALWAYS or is_epoch

    @property
    def is_time(self) -> bool:
        return self.is_date or self.clocks >= ALWAYS

    @property
    def is_amount(self) -> bool:
        return self.numbers > 0.6 and self.fractions > 0.02 and not self.is_time

    @property
    def is_count(self) -> bool:
        """Mostly small numbers, and often 1: a quantity, a line's number or a flag."""
        is_often_one = self.ones > 0 and self.ones >= self.chance / 2 and self.ones > 0.04
        return self.is_number and self.fractions < 0.3 and self.small > 0.6 and is_often_one

    @property
    def is_words(self) -> bool:
        return self.words > 0.5 and not self.is_time

    @property
    def is_unique(self) -> bool:
        return self.different == self.filled


Key = tuple[Profile, ...]


@dataclass(frozen=True)
class Agreement:
    """A row of advice/agreement.sql."""

    figures: Row

    @property
    def repeats(self) -> int:
        return int(self.figures.get("repeats", 0))

    def on(self, column: Profile) -> float:
        return float(self.figures.get(f"cell_{column.place}") or 0)

    def determines(self, column: Profile) -> bool:
        return self.on(column) >= ALWAYS


def _is_plain(column: Column) -> bool:
    return column.kind != "list" and not re.match(r"(?i)struct|map|union|blob|bytea|binary", column.type)


class Sample:
    def __init__(
        self, source: Source, left_out: Iterable[str] = (), where: Sql | None = None, reach: int = _REACH
    ) -> None:
        self.source, self._workspace = source, source.workspace
        columns = [each for each in source.columns if _is_plain(each) and each.name not in left_out]
        columns = columns[:_MOST_COLUMNS]
        head = min(HEAD, _MOST_CELLS // max(len(columns), 1))
        self._width = min(len(columns), _MOST_PAIRED)
        self._agreements: dict[tuple[Key, bool], Agreement] = {}
        self.columns: list[Profile] = []
        self.rows = 0
        if columns:
            self.table = self._workspace.copy_of_source(
                "advice/sample",
                relation=source.relation,
                names=[each.name for each in columns],
                where=where,
                head=head,
                reach=reach if len(columns) <= _MOST_PAIRED else min(reach, head),
            )
            self.rows = self.table.rows
            for place, row in sorted(self.by_place("columns", width=len(columns)).items()):
                figures = {name: float(figure or 0) for name, figure in row.items() if name != "place"}
                self.columns.append(Profile(columns[place - 1], place, **figures))
        # The columns that can be a key, an item or something about either.
        self.varied = [each for each in self.columns if each.different > 1 and each.place <= _MOST_PAIRED]

    def ask(self, step: str, **parameters: Any) -> list[Row]:
        return self._workspace.rows(f"advice/{step}", sample=self.table, **parameters)

    def by_place(self, step: str, **parameters: Any) -> dict[int, Row]:
        return {row["place"]: row for row in self.ask(step, **parameters)}

    def agreements(self, keys: Sequence[Key], *, adjacent: bool = False) -> list[Agreement]:
        """Ask for many keys at once, since that takes one statement. The answers are kept."""
        if new := [key for key in dict.fromkeys(keys) if (key, adjacent) not in self._agreements]:
            places = [[each.place for each in key] for key in new]
            found = self.by_place("agreement", keys=places, adjacent=adjacent, width=self._width)
            for place, key in enumerate(new, 1):
                self._agreements[key, adjacent] = Agreement(found.get(place, {}))
        return [self._agreements[key, adjacent] for key in keys]

    def within(self, *key: Profile, adjacent: bool = False) -> Agreement:
        return self.agreements([key], adjacent=adjacent)[0]

    def named(self, name: str | None) -> Profile | None:
        """The column that an option names, unless it is an expression."""
        wanted = self.source.column("", name).name if name and self.source.has(name) else None
        return next((each for each in self.columns if each.name == wanted), None)

    def computes(self, column: Profile) -> bool:
        """Whether a run could do sums with it. A text file's columns get the type that a run needs."""
        return column.numbers == 1 if self._is_text_file else column.column.is_number

    def reads_as_date(self, column: Profile) -> bool:
        """Whether a run could take it for `time`, with no format given."""
        is_plain = column.year_first == 1 or (self._is_text_file and column.day_is_plain > 0)
        return column.column.kind in ("date", "timestamp") or (column.dates == 1 and is_plain)

    @property
    def _is_text_file(self) -> bool:
        return self.source.is_file and self.source.is_repeatable

    def in_sql(self, name: str) -> Sql:
        """A name as a person would write it in an expression."""
        dialect = self.source.dialect
        is_bare = re.fullmatch("[a-z_][a-z0-9_]*", name if dialect.folds_bare_names else name.lower())
        return Sql(name) if is_bare and name.upper() not in Tokenizer.KEYWORDS else dialect.identifier(name)

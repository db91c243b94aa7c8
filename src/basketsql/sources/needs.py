"""What a run asks of its source, and what a source declares about itself."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from basketsql.workspace import Dialect, Table, expressions

# The column that stands for a sparse table's one-hot columns: the names of those that a row holds.
SPARSE = "basketsql_sparse"
# In so many first rows all of a file's columns are read, so that advice can be drawn from them.
HEAD = 10_000


@dataclass(frozen=True)
class Needs:
    """What a run will ask of its source. A file's columns get their types from this."""

    # Options that name keys and items, which stay text.
    keys: tuple[str, ...] = ()
    # Predicates, amounts and times, which get their natural type.
    others: tuple[str, ...] = ()
    # Segments and classes, which get their natural type where that merges no values.
    segments: tuple[str, ...] = ()
    # None where the source may choose.
    layout: str | None = "long"
    # Where rows are known by their numbers, one whose cells are all empty must keep its place.
    keeps_empty_rows: bool = False
    # Whether a list inside a basket is a visit, and not a mistake.
    takes_visits: bool = False

    @classmethod
    def of(
        cls,
        keys: Iterable[str | None],
        others: Iterable[str | None],
        segments: Iterable[str | None] = (),
        layout: str | None = "long",
    ) -> "Needs":
        return cls(
            tuple(filter(None, keys)), tuple(filter(None, others)), tuple(filter(None, segments)), layout
        )

    def words(self, dialect: Dialect, options: Iterable[str] | None = None) -> set[str]:
        chosen = (*self.keys, *self.others, *self.segments) if options is None else options
        return {word for option in chosen for word in expressions.words(option, dialect)}

    def may_read(self, column: str, words: set[str]) -> bool:
        """Whether the run could read a column, given the words of its options."""
        names_many = bool(words & {"columns", "*", "#", "source"})
        return self.layout != "long" or names_many or column.casefold() in words


@dataclass(frozen=True)
class Declared:
    """What a source says of its columns, which SQL's names and types cannot."""

    # Each column's name as it was written.
    names: Mapping[str, str] = field(default_factory=dict)
    # "number", "category" or "ignored".
    kinds: Mapping[str, str] = field(default_factory=dict)
    has_types: bool = False
    # A table (item, label).
    labels: Table | None = None


def unique_names(written: Sequence[str]) -> list[str]:
    """SQL cannot tell Tea from tea, so the second gets a number."""
    names, taken = [], set()
    for place, name in enumerate(written, 1):
        names.append(f"{name}:{place}" if name.casefold() in taken else name)
        taken.add(name.casefold())
    return names

"""How a result table is declared: its columns, what each means, and the order of its rows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from basketsql.declarations.values import several
from basketsql.errors import InputError, nearest

Follows = Literal["item", "value", "customer"]


@dataclass(frozen=True)
class Field:
    name: str
    meaning: str
    # The options without which the column is left out, joined by " and "; or one as option=value.
    needs: str | None = None
    # The option whose column gives this one its type, or the type of its elements.
    follows: Follows | None = None

    def is_there(self, options: Mapping[str, Any]) -> bool:
        if self.needs == "measures":
            return self.name in options.get("measures", ())
        if self.needs and "=" in self.needs:
            option, _, value = self.needs.partition("=")
            return options.get(option) == value
        return self.needs is None or all(map(options.get, self.needs.split(" and ")))


@dataclass(eq=False)
class ResultTable:
    # What a result calls it.
    name: str
    fields: tuple[Field, ...]
    # Column names, with - before those that descend. The `by` columns sort after those, and before the rest.
    order: str = ""
    # Whether the `by` columns stand before the fields. So do those of the first of `keys` that is given.
    has_segments: bool = False
    keys: tuple[str, ...] = ()
    # The option without which the table is left out, and those without which it is there but empty.
    needs: str | None = None
    filled_by: tuple[str, ...] = ()
    # The switch that empties it, when turned off.
    switch: str | None = None
    # How its published name ends, and what its comment says that it holds. Each follows the one before.
    ending: str = ""
    mark: str = ""
    # Whether a run adds to its rows, and does not replace them.
    is_appended: bool = False
    # Last columns that a stored table may lack.
    newer: tuple[str, ...] = ()
    # A `by` column with the name of one of these, or of a newer column, gets by_ in front.
    keeps_names_of: tuple[Field, ...] = ()
    # For one that is never stored: the table that it is a part of, and the step that picks its rows.
    picked_from: "tuple[ResultTable, str] | None" = None
    # On a screen: the columns to leave out, and whether only the first rule of each itemset is shown.
    hidden: tuple[str, ...] = ()
    is_thinned: bool = False
    # These two are set by the Command that declares it.
    command: str = ""
    siblings: "tuple[ResultTable, ...]" = field(default=(), repr=False)

    def __post_init__(self) -> None:
        self.ending = self.ending or self.name
        self.mark = self.mark or self.ending

    def check_filled(self, options: Mapping[str, Any]) -> None:
        needed = (*self.filled_by, *filter(None, [self.needs]))
        if not all(map(options.get, needed)):
            raise InputError(f"show cannot be {self.name} for a run without {' and '.join(needed)}")

    @property
    def first(self) -> str | None:
        return self.fields[0].name if self.fields else None

    def names(self, options: Mapping[str, Any] | None = None) -> tuple[str, ...]:
        """Its columns under these options, or all that it can have."""
        return tuple(each.name for each in self.fields if options is None or each.is_there(options))

    def required(self, options: Mapping[str, Any] | None = None) -> tuple[str, ...]:
        """The columns that every release has written. No `by` column may have one of their names."""
        return tuple(name for name in self.names(options) if name not in self.newer)

    def segment_names(self, by: Iterable[str], options: Mapping[str, Any]) -> list[str]:
        taken = [*self.newer, *(each.name for each in self.keeps_names_of if each.is_there(options))]
        return [f"by_{name}" if name.lower() in taken else name for name in by if self.has_segments]

    def key_texts(self, options: Mapping[str, Any]) -> list[str]:
        given = next(filter(None, map(options.get, self.keys)), ["row"] if self.keys else [])
        return list(map(str, several(given)))

    def no_such_column(self, name: str, known: Iterable[str]) -> InputError:
        owners = [each.name for each in self.siblings if name.lower() in each.names({})]
        if owners and name.lower() not in self.names():
            return InputError(f"order_by: {name!r} is a column of the {owners[0]}; set show to {owners[0]}")
        return InputError(f"order_by: there is no column {name!r}{nearest(name, known)}")


def table(name: str, *fields: Field, **traits: Any) -> ResultTable:
    return ResultTable(name, fields, **traits)


# Kept with every published result.
RUNS = table(
    "runs",
    Field("run_id", "The run's id, as in its summary."),
    Field("finished_at", "When it was published, in UTC."),
    Field("options", "Its command, source and options, as JSON."),
    Field("summary", "Its summary, as JSON."),
    Field("format_version", "The format of the tables that it wrote."),
    Field("command", "The command that ran, such as `mine`."),
    Field("as_of", "The last day that it read. NULL without `time`."),
    Field("baskets", "The number of baskets in its summary, or NULL."),
    Field("findings", "The number of its findings. NULL if it did not look for any."),
    Field("new", "How many findings were new, or NULL."),
    Field("gone", "How many findings were gone, or NULL."),
    Field("warnings", "The number of its warnings."),
    order="-finished_at run_id",
    newer=("command", "as_of", "baskets", "findings", "new", "gone", "warnings"),
)

"""Options that several commands share."""

import re
from fractions import Fraction
from typing import Literal

from basketsql.declarations import values
from basketsql.declarations.options import Options, column, items, number, option, predicate, switch
from basketsql.errors import InputError

_METHODS = ("kmeans", "neural", "demographic")
_MOST_CLUSTERS = 200


class EngineOptions(Options):
    """Engine"""

    memory_limit: str | None = option(values.size, "SIZE", "Memory that the engine may use, such as 2GB.")
    threads: int | None = number("Threads that the engine may use.")
    temp_directory: str | None = option(values.text, "DIR", "Where the engine spills to disk.")

    @property
    def memory_bytes(self) -> int | None:
        size = re.fullmatch(r"([\d.]+)\s*(.)(i?)b", (self.memory_limit or "").lower())
        return (
            int(float(size[1]) * (1024 if size[3] else 1000) ** ("kmgt".index(size[2]) + 1)) if size else None
        )


class FileOptions(Options):
    """Files"""

    encoding: str | None = option(values.text, "NAME", "A text file's encoding, if not UTF-8.")
    delimiter: str | None = option(values.delimiter, "CHAR", "A text file's separator, or tab or space.")
    decimal: str | None = option(values.choice(".", ","), ".|,", "A file's decimal mark.")
    date_format: str | None = option(values.text, "FORMAT", "How a file writes dates, such as %d/%m/%Y.")
    header: bool | None = option(
        values.flag,
        "",
        "Whether a file's first row names its columns. If not, they are column1 and so on.",
        None,
        "flag",
    )
    skip: int | None = number("Lines of a file to leave out above its header.", least=0)
    skip_footer: int | None = number("Rows to leave out at the end of a file, such as totals.", least=0)
    sheet: str | None = option(values.item, "NAME", "Which sheet of a workbook to read.")


class RunOptions(FileOptions, EngineOptions):
    """Source and destination"""

    item: str | None = column("The item's column, or an SQL expression.")
    label: str | None = column("The item's readable name.")
    where: str | None = predicate("Read only the rows that meet this.")
    item_where: str | None = predicate("A row that fails this gives no item, but its basket still counts.")
    exclude: tuple[str, ...] = items("Leave this item out.")
    into: str | None = option(values.text, "NAME", "Publish the result as the tables NAME_*.")
    allow_empty: bool = switch("Accept a source with no rows, and publish empty tables.")
    max_drop: Fraction = option(
        values.share,
        "SHARE",
        "With into, publish nothing if the baskets, their items or a large segment fall by more than this.",
        Fraction(1, 2),
    )

    def idle(self) -> dict[str, tuple[str, ...]]:
        return super().idle() | ({} if self.into else {"without into": ("max_drop", "keep_history")})


class DatedOptions(RunOptions):
    """Dates"""

    time: str | None = column("A date or timestamp. A basket's time is that of its earliest row.")
    window: str | None = option(
        values.whole_days, "GAP", "Read only the baskets of this interval, such as 90 days, up to as_of."
    )
    as_of: str | None = option(values.day, "DATE", "The last day to read. Left out, the source's last day.")

    def check(self) -> None:
        super().check()
        if not self.time:
            self.refuse(("window", "as_of"), "without time")


class GroupingOptions(Options):
    """Clusters"""

    clusters: int | None = number(
        "The most groups. Left out, it is 9, and in recommend at most one for every 50 customers."
    )
    method: str | None = option(
        values.choice(*_METHODS),
        "|".join(_METHODS),
        "How to group. Left out, it is kmeans, or demographic for the layout attributes.",
    )

    def check(self) -> None:
        super().check()
        if (self.clusters or 0) > _MOST_CLUSTERS:
            raise InputError(f"clusters is at most {_MOST_CLUSTERS}")


class Limits(Options):
    """Limits"""

    max_itemsets: int = number("Refuse a run that finds more frequent patterns.", 10_000_000)
    max_rules: int = number("Refuse a run that finds more rules.", 10_000_000)
    max_basket_size: int = number("Refuse a run if a basket or visit has over N frequent items.", 20_000)


class Thresholds(Limits):
    """Thresholds"""

    min_support: Fraction | Literal["auto"] | None = option(
        values.support_or_auto,
        "SHARE",
        "Least share of the baskets or customers: 0.07, 7% or 5/7. With no threshold, it is auto in mine and "
        "compare, which choose their own, and 1% elsewhere.",
    )
    min_count: int | None = number("Least count, as a floor under every other threshold.")
    min_confidence: Fraction | None = option(
        values.share,
        "SHARE",
        "Least confidence of a rule. Left out, it is 0.1 for rules, and 0 for findings.",
    )
    min_lift: Fraction | None = option(values.ratio, "NUMBER", "Least lift of a rule.")
    min_length: int = number("Fewest items in one pattern.", 1)
    max_length: int | None = number("Most items in one pattern.")
    rules: bool = switch("Find rules, and not only what is frequent.", default=True)

    @property
    def is_auto(self) -> bool:
        return self.min_support == "auto"

    @property
    def support(self) -> Fraction:
        if self.min_support == "auto":
            return Fraction(0)
        return self.min_support or Fraction(0 if self.min_count else 1, 100)

    @property
    def confidence(self) -> Fraction:
        return Fraction(1, 10) if self.min_confidence is None else self.min_confidence

    @property
    def count_floor(self) -> int:
        return self.min_count or (1 if self.min_support and not self.is_auto else 2)

    def idle(self) -> dict[str, tuple[str, ...]]:
        of_rules = (
            *("min_confidence", "min_lift", "max_rules", "max_consequent", "antecedent", "consequent"),
            *("min_improvement", "value", "measures", "significance", "allow_for"),
        )
        return super().idle() | ({} if self.rules else {"with rules turned off": of_rules})

    def check(self) -> None:
        super().check()
        if self.max_length and self.min_length > self.max_length:
            raise InputError(f"min_length ({self.min_length}) is above max_length ({self.max_length})")

    def refuse_auto(self, command: str) -> None:
        if self.is_auto:
            raise InputError(f"min_support cannot be auto in {command}; give a share, such as 1%")

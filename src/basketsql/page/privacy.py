"""Tells which of a result's items and segments would name a customer or a basket, and numbers those."""

import re
from collections.abc import Sequence
from typing import Any

from basketsql.declarations import name_of, several
from basketsql.results import PastRun
from basketsql.workspace import Dialect, expressions

# A smaller cluster would tell what one customer buys, so only its size is given.
FEWEST_DESCRIBED = 5


class Privacy:
    """It takes all of a command's runs, since the history shows the items of earlier ones."""

    def __init__(self, runs: Sequence[PastRun], dialect: Dialect) -> None:
        self._dialect = dialect
        self._numbers: dict[tuple[str, Any], int] = {}
        self._columns = {
            name for run in runs for text in _keys(run) for name in expressions.columns(text, dialect)
        }
        self.hides_segments = bool(self._private(runs[0], "by"))
        self._hides_classes = bool(self._private(runs[0], "target"))
        # In the layout columns, an item does not say which column it came from.
        self._hides_all = any(
            self._private(run, "item", "label") or (run.layout == "columns" and _hides_cells(run))
            for run in runs
        )
        named = [name_of(text) for run in runs for text in self._private(run, "target", "taxonomy")]
        self._prefixes = {*named, *self._columns}
        self.hides_any_item = self._hides_all or bool(named) or any(map(_hides_cells, runs))

    def _private(self, run: PastRun, *options: str) -> list[str]:
        texts = (text for option in options for text in several(run.options.get(option, ())))
        return [
            text
            for text in texts
            if self._columns & {name_of(text), *expressions.columns(text, self._dialect)}
        ]

    def _numbered(self, kind: str, value: Any) -> str:
        return f"unnamed {self._numbers.setdefault((kind, value), len(self._numbers) + 1)}"

    def stand_in(self, item: str) -> str | None:
        """What to call an item, if it must not be named."""
        if not self.hides_any_item:
            return None
        for prefix in self._prefixes:
            if item.casefold().startswith((f"{prefix}=", f"{prefix}<=", f"{prefix}>")):
                return f"{item[: len(prefix)]}={self._numbered(prefix, item)}"
        return self._numbered("", item) if self._hides_all else None

    def class_name(self, value: Any) -> Any:
        return self._numbered("class", value) if self._hides_classes else value


def _keys(run: PastRun) -> list[str]:
    """A part of a key, such as the store, names no basket."""
    basket = run.options.get("basket", ())
    return [
        *several(run.options.get("customer", ())),
        *(basket if len(basket) == 1 else ()),
        *run.summary.get("personal_columns", ()),
    ]


def _hides_cells(run: PastRun) -> bool:
    """Whether a private column may give items. One that is itself the key or the customer gives none."""
    is_wide = not run.options.get("item")
    return is_wide and ("personal_columns" in run.summary or bool(re.search(r"[(|:]", "".join(_keys(run)))))

"""What a run returns."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any, Self

from basketsql.declarations import Command
from basketsql.errors import Error, InputError
from basketsql.page import Page, chart_library, page_of
from basketsql.runs.live import Live, resumed
from basketsql.screens import Screen, as_html, first_screen, lead
from basketsql.text import one_line

_NOTEBOOK_ROWS = 10


class Result:
    """A run's tables as relations, such as `rules` and `itemsets`, and its `summary`.

    The tables are temporary ones on the run's connection. They last until close(), which `with` calls.
    A large one is made when it is first read.
    """

    def __init__(self, live: Live) -> None:
        self.summary = live.run.summary
        self._live = live
        self._kinds = {kind.name: kind for kind in live.command.tables if live.has(kind)}
        self._is_closed = False

    # A type checker that saw this would accept any name. It finds the tables in __init__.pyi.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name not in vars(self).get("_kinds", ()):
                raise AttributeError(f"this result has no table {name!r}")
            with self.reading() as reader:
                select = reader.own(self._kinds[name]).select
            with self._live.workspace.turn:
                return self._live.workspace.engine.relation(select)

    def __dir__(self) -> list[str]:
        return ["close", "report", "summary", "to_mlxtend", *self._kinds]

    def _check_open(self) -> None:
        if self._is_closed:
            raise InputError("this result is closed")

    def _counts(self) -> str:
        return ", ".join(f"{self.summary[name]:,} {name}" for name in self.summary if name in self._kinds)

    def __repr__(self) -> str:
        return f"<basketsql.Result: {self._counts()}>"

    def _repr_html_(self) -> str:
        try:
            with self.reading() as reader:
                screen = first_screen(lead(reader), _NOTEBOOK_ROWS)
        except Error as error:
            screen = Screen([], [], [f"no rows to show: {one_line(str(error))}"])
        summary = f"{self._live.command.name}: {self._counts()}, in {self.summary['seconds']:,.2f} seconds"
        return as_html(summary, self.summary["warnings"], screen)

    @contextmanager
    def reading(self) -> Iterator[Live]:
        """The tables behind the same interface as published ones."""
        self._check_open()
        with resumed(self._live.workspace) as workspace:
            yield replace(self._live, workspace=workspace)

    def to_mlxtend(self) -> Any:
        """The itemsets and the rules as two pandas frames, with mlxtend's columns and frozensets."""
        if not (module := self._live.command.module("mlxtend_frames")):
            raise InputError(f"a result of {self._live.command.name} has no frames for mlxtend")
        with self.reading() as reader:
            return module.frames(reader)

    def report(self) -> Page:
        """The report, which a notebook shows. `basketsql.report` writes it to a file."""
        charting = chart_library()
        with self.reading() as reader:
            return page_of(reader, charting)

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            self._live.workspace.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


@cache
def result_class(command: Command) -> type[Result]:
    return type(
        f"{command.name.capitalize()}Result",
        (Result,),
        {"__module__": "basketsql", "__doc__": Result.__doc__},
    )

"""What a run returns."""

from collections.abc import Mapping
from typing import Any, Self

from basketsql.errors import InputError
from basketsql.results.listing import Listing
from basketsql.runs.workspace import Workspace


class Result:
    """A run's tables as relations, such as `rules` and `itemsets`, and its `summary`.

    The tables are temporary ones on the run's connection. They last until close(), which `with` calls.
    """

    def __init__(
        self, workspace: Workspace, listings: Mapping[str, Listing], summary: dict[str, Any]
    ) -> None:
        self.summary = summary
        self._workspace = workspace
        self.listings = listings
        self._is_closed = False

    def __getattr__(self, name: str) -> Any:
        if name not in vars(self).get("listings", ()):
            raise AttributeError(f"this result has no table {name!r}")
        if self._is_closed:
            raise InputError("this result is closed")
        with self._workspace.turn:
            return self._workspace.engine.relation(self.listings[name].select)

    def __dir__(self) -> list[str]:
        return ["close", "summary", *self.listings]

    def __repr__(self) -> str:
        counts = (f"{self.summary[name]:,} {name}" for name in self.listings if name in self.summary)
        return f"<basketsql.Result: {', '.join(counts)}>"

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            self._workspace.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

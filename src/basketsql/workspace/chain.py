"""Collects steps into one WITH statement, where a workspace would run them."""

from collections import Counter
from typing import Any

from basketsql.workspace.dialects import Dialect
from basketsql.workspace.fragments import Sql
from basketsql.workspace.templates import Renderer, short_name


class Chain(Renderer):
    def __init__(self, dialect: Dialect) -> None:
        super().__init__(dialect)
        self._steps: list[tuple[Sql, Sql]] = []
        self._uses: Counter[str] = Counter()

    def subquery(self, step: str, /, **parameters: Any) -> Sql:
        return Sql("(\n    {}\n)").fill(self.render(step, **parameters).indented())

    def table(self, step: str, hint: str = "", /, **parameters: Any) -> Sql:
        """Add a step. With `itself=True`, it is handed its own name, to recurse on."""
        hint = hint or short_name(step)
        self._uses[hint] += 1
        # The prefix keeps these names from hiding a user's table.
        name = Sql(f"basketsql_{hint}{self._uses[hint] if self._uses[hint] > 1 else ''}")
        parameters |= {"itself": name} if "itself" in parameters else {}
        self._steps.append((name, self.render(step, **parameters)))
        return name

    def statement(self, final: Sql, *, is_recursive: bool = False) -> Sql:
        return self.render("standalone/chained", steps=self._steps, final=final, is_recursive=is_recursive)

"""Tells whether the first screen would gain by one_per."""

from basketsql.core import Answer, Findings
from basketsql.declarations import MiningOptions
from basketsql.sources import Source
from basketsql.workspace import Table


class Flavours:
    def __init__(self, source: Source, options: MiningOptions) -> None:
        """Reads the items' nearest parent, while the source is open."""
        self._unused = source.workspace.notes.get("unused_columns", {})
        self._parent = self._unused.get("parent")
        self.families: Table | None = None
        if self._parent and options.has_findings and options.has_themes:
            known = {"item": source.column("item", str(options.item)).name, "parent": self._parent}
            self.families = source.workspace.copy_of_source(
                "mine/flavours.families", relation=source.relation, **known
            )

    def judge(self, answer: Answer, findings: Findings) -> None:
        if self.families and findings.ranked:
            known = {"families": self.families, "findings": findings.ranked, "themes": findings.themes}
            shown = answer.workspace.row("mine/flavours.alike", **known)
            if 2 * shown["alike"] > shown["known"]:
                self._unused["one_per"] = self._parent

"""Reads the baskets that `classify` learns from, and those that it is tested on."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

from basketsql.commands.classify import ClassifyOptions
from basketsql.commands.classify.cutting import cut_by_class
from basketsql.core import Overview
from basketsql.declarations import MiningOptions
from basketsql.errors import InputError
from basketsql.runs import Run
from basketsql.sources import Cell, Layout, Source, Term, open_baskets, read_layout, wide
from basketsql.workspace import Sql, Table, Workspace, expressions

_MOST_CLASSES = 500
_FEW_CLASSES = 20


@dataclass(frozen=True)
class Examples:
    """The tables are those of classify/examples.sql."""

    whole: Layout
    training: Layout
    options: MiningOptions
    baskets: Table
    classes: Table
    held_out: int
    cut: list[Cell]
    # What `predict` needs to know of the columns that gave items, by their names.
    columns: dict[str, dict[str, str]]
    # The names of a wide table's columns, with those that got no cut.
    cells: list[str]
    is_automatic: bool


class _Learner(wide.Columns):
    """Knows the training baskets before the layout is whole, since the cuts may come only from those."""

    def __init__(self, workspace: Workspace, options: ClassifyOptions, target: str) -> None:
        known = {"keys": len(options.basket) or 1, "target": target, "has_holdout": bool(options.holdout)}
        self._workspace, self._options = workspace.knowing(**known), options
        self._numbered: tuple[Table, Table, dict[str, int]] | None = None
        self.numeric: list[Cell] = []
        self.columns: dict[str, dict[str, str]] = {}
        self.cells: list[str] = []

    def pick(self, source: Source, options: MiningOptions, taken: Iterable[Term]) -> list[Term]:
        # A column that the class is worked out from would give the answer away.
        words = (
            set()
            if source.has(str(options.target))
            else expressions.words(str(options.target), source.dialect)
        )
        terms = [
            term for term in super().pick(source, options, taken) if term.column.name.casefold() not in words
        ]
        self.columns = {
            source.written_name(term.column): {"type": term.column.type, "kind": term.column.kind}
            for term in terms
        }
        self.cells = list(self.columns)
        return terms

    def cut(self, source: Source, rows: Sql, cells: list[Cell], options: MiningOptions) -> list[Cell]:
        numeric = wide.numeric_cells(source, cells, options)
        self.numeric = cut_by_class(self._workspace, self.training(rows, rows), numeric)
        for cell in self.numeric:
            if cell.cuts:
                self.columns[cell.name] = {"type": "DOUBLE", "kind": "float"}
            else:
                del self.columns[cell.name]
        return [cell for cell in cells if cell not in numeric] + [cell for cell in self.numeric if cell.cuts]

    def numbered(self, rows: Sql) -> tuple[Table, Table, dict[str, int]]:
        """The baskets, the classes, and how many baskets have each use."""
        if self._numbered is None:
            workspace = self._workspace
            baskets = workspace.table("classify/examples.numbered", rows=rows, has_class=True)
            training = workspace.subquery("classify/examples.training", baskets=baskets)
            classes = workspace.table("classify/examples.classes", training=training)
            totals = workspace.row("classify/examples.totals", baskets=baskets)
            self._check(totals, classes.rows)
            self._numbered = baskets, classes, totals
        return self._numbered

    def _check(self, totals: dict[str, int], classes: int) -> None:
        if not totals["training"]:
            cause = "every basket meets holdout" if totals["held_out"] else "the source has no baskets"
            cause = "every basket's target is NULL" if totals["unknown"] and not totals["held_out"] else cause
            raise InputError(f"there is nothing to learn from: {cause}")
        if self._options.holdout and not totals["held_out"]:
            raise InputError("holdout: no basket with a class meets it")
        if classes > min(_MOST_CLASSES, max(_FEW_CLASSES, totals["training"] // 3)):
            raise InputError(
                f"target has {classes:,} values in {totals['training']:,} baskets, too many for classes; "
                f"group them, as in 'amount > 100 AS is_large'"
            )
        if totals["unknown"]:
            self._workspace.warn(f"baskets left out, as their target is NULL: {totals['unknown']:,}")

    def training(self, rows: Sql, relation: Sql) -> Sql:
        baskets, _, totals = self.numbered(rows)
        if totals["training"] == baskets.rows:
            return relation
        return self._workspace.subquery("classify/examples.among", relation=relation, baskets=baskets)


def read_examples(run: Run[ClassifyOptions]) -> tuple[Examples, Overview]:
    workspace, options = run.workspace, run.options
    opened, mining = open_baskets(workspace, run.source, options.as_mining(), (options.holdout,))
    if opened.is_blank:
        raise InputError("there is nothing to learn from: the source has no rows")
    learner = _Learner(workspace, options, opened.term("target", str(options.target)).name("target"))
    # The rows are read again when the rules are matched, so they must be copied.
    opened = replace(opened, is_repeatable=False)
    with run.reading() as look_over:
        whole = read_layout(opened, mining, columns=learner, holdout=options.holdout)
        baskets, classes, totals = learner.numbered(whole.rows)
        training = whole.narrowed(partial(learner.training, whole.rows))
        if mining.layout == "attributes":
            training = replace(
                training, cut_cells=tuple(Sql(f"cell_{n + 1}") for n in range(len(learner.cells)))
            )
        overview = look_over(training)
    known = (totals["held_out"], learner.numeric, learner.columns, learner.cells, options.is_automatic)
    return Examples(whole, training, mining, baskets, classes, *known), overview

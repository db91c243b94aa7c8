"""Reads the rows that `predict` is given, as the training rows were read."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePath
from typing import Any, cast

from basketsql.commands.classify.tables import CUTS
from basketsql.commands.predict import PREDICTIONS, PredictOptions
from basketsql.declarations import FileOptions, MiningOptions
from basketsql.errors import InputError, nearest
from basketsql.results import PastRun, Reader
from basketsql.sources import (
    TEXT,
    Cell,
    Layout,
    Needs,
    Source,
    Term,
    key_names,
    names_a_file,
    open_source,
    read_layout,
    wide,
    with_row_numbers,
)
from basketsql.workspace import Column, Expression, Kind, Sql

# Not `where`, which picks the rows to learn from, nor `skip`, which could lose new ones.
_OF_ITEMS = ("item", "split", "taxonomy", "item_where")
_OF_FILES = ("encoding", "delimiter", "decimal", "date_format", "header")


class _AsTrained(wide.Columns):
    def __init__(self, reader: Reader, run: PastRun) -> None:
        self._reader, self._run = reader, run
        self._trained: dict[str, dict[str, str]] = run.summary["columns"]

    def pick(self, source: Source, options: MiningOptions, taken: Iterable[Term]) -> list[Term]:
        if options.layout == "columns":
            others = (self._run.options["target"], *self._run.options.get("drop", ()), "basketsql_row")
            return super().pick(source, replace(options, drop=tuple(filter(source.has, others))), taken)
        if missing := [name for name in self._trained if not source.has(name)]:
            hint = nearest(
                missing[0],
                (each.name for each in source.columns if each.name not in (*self._trained, "basketsql_row")),
            )
            listed = ", ".join(map(repr, missing[:10])) + (" and others" if len(missing) > 10 else "")
            raise InputError(f"source lacks what the classifier was trained on: the column {listed}{hint}")
        given = {
            name: source.column_term(source.column("source", name), is_key=each["kind"] == "text")
            for name, each in self._trained.items()
        }
        if options.layout == "onehot":
            return [replace(term, column=replace(term.column, name=name)) for name, term in given.items()]
        terms = {name: self._as_trained(name, term) for name, term in given.items()}
        self._warn_of_lost_values(source, given, terms)
        return list(terms.values())

    def _as_trained(self, name: str, term: Term) -> Term:
        stored = self._trained[name]
        kind = cast(Kind, stored["kind"])
        # Any other type gave its items as text, and the name of a type is not to be trusted as SQL.
        is_plain = re.fullmatch(r"[A-Za-z_ ]+(\(\d+,\d+\))?", stored["type"])
        type = Sql(stored["type"]) if is_plain else TEXT.type
        if type == "DOUBLE":
            type = self._reader.workspace.render("predict/new_rows.double")
        is_zoned = type.lower() in ("timestamp with time zone", "timestamp_ltz")
        trained = Column(name, type, kind if is_plain else "text", is_zoned=is_zoned)
        sql = self._reader.workspace.render(
            "predict/new_rows.as_trained", value=term.sql, column=term.column, trained=trained
        )
        return Term(Expression(sql, name), trained)

    def _warn_of_lost_values(self, source: Source, given: dict[str, Term], terms: dict[str, Term]) -> None:
        doubtful = [
            name for name, term in terms.items() if given[name].column.kind == "text" != term.column.kind
        ]
        # A frame may be a stream, which cannot be read twice.
        if doubtful and (source.is_repeatable or source.is_file or source.is_frame):
            pairs = [(given[name].sql, terms[name].sql) for name in doubtful]
            found = source.workspace.row("predict/new_rows.unreadable", relation=source.relation, pairs=pairs)
            for name, value in zip(doubtful, found.values(), strict=True):
                if value is not None:
                    source.workspace.warn(
                        f"the column {name} holds {value[:40]!r}, which is taken as missing"
                    )

    def cut(self, source: Source, rows: Sql, cells: list[Cell], options: MiningOptions) -> list[Cell]:
        cuts = defaultdict(list)
        for row in source.workspace.rows("predict/new_rows.cuts", cuts=self._reader.table(CUTS)):
            cuts[row["attribute"]].append((row["cut"], row["below"], row["above"]))
        named = (replace(cell, name=name) for cell, name in zip(cells, self._trained, strict=False))
        return [replace(cell, cuts=cuts[cell.name]) for cell in named]


def _options(reader: Reader, run: PastRun, source: Any, given: PredictOptions) -> MiningOptions:
    names: tuple[str, ...] = _OF_ITEMS
    if (
        names_a_file(reader.workspace, source)
        and PurePath(source).suffix == PurePath(run.options["source"]).suffix
    ):
        names += _OF_FILES
    trained = {name: run.options.get(name) for name in names}
    own = {name: getattr(given, name) for name in given.given(*FileOptions.declarations(), "basket", "where")}
    return MiningOptions.parse({**trained, "layout": run.summary["layout"], **own})


def read_new_rows(reader: Reader, source: Any, given: PredictOptions) -> tuple[Layout, list[str], list[str]]:
    """The rows, the names of their keys, and those keys as an option would give them."""
    workspace, run = reader.workspace, reader.latest_run("classify")
    options = _options(reader, run, source, given)
    basket = options.basket or tuple(run.options.get("basket", ()))
    texts = [
        workspace.dialect.identifier(name)
        for name, each in run.summary["columns"].items()
        if each["kind"] == "text"
    ]
    keys = (*basket, options.item, *options.taxonomy, *texts)
    needs = Needs.of(keys, (options.where, options.item_where), (), options.layout)
    opened = open_source(workspace, source, options, replace(needs, keeps_empty_rows=options.is_wide))
    if opened.is_blank and not opened.is_file:
        raise InputError("there is nothing to predict: the file is empty")
    if options.is_wide and not (options.basket or all(map(opened.has, basket))):
        basket = ()
    names = key_names(opened, basket, taken=PREDICTIONS.names())
    opened, options = with_row_numbers(opened, replace(options, basket=basket))
    with workspace.engine.transaction():
        layout = read_layout(replace(opened, is_repeatable=False), options, columns=_AsTrained(reader, run))
    if not basket and layout.own_items is layout.rows:
        raise InputError("basket is required, unless item holds lists or is split")
    return layout, names, list(basket)

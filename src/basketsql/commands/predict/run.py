"""Finds the first rule that each new row matches."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from basketsql.commands.classify import coverage
from basketsql.commands.classify.matching import Matcher
from basketsql.commands.classify.tables import CLASSIFIER
from basketsql.commands.opening import reading
from basketsql.commands.predict import COMMAND, PREDICTIONS, PredictOptions
from basketsql.commands.predict.new_rows import read_new_rows
from basketsql.core import warn_of_nulls
from basketsql.declarations import OutputOptions
from basketsql.errors import InputError
from basketsql.results import Listing, Reader
from basketsql.runs import Result, Run
from basketsql.screens import View


def predictions(reader: Reader, source: Any, options: PredictOptions) -> Listing:
    workspace = reader.workspace
    run, trained = Run(COMMAND, workspace, source, reader.db, options), reader.latest_run("classify")
    layout, keys, basket = read_new_rows(reader, source, options)
    # Readers of the published table learn its keys from the record, and the report what not to name.
    run.record |= {
        "classifier": reader.name,
        "target": trained.options["target"],
        **({"basket": basket} if basket else {}),
    }
    workspace.notes["layout"] = trained.layout
    workspace.notes["personal_columns"] = [
        *trained.options.get("basket", ()),
        *trained.summary.get("personal_columns", ()),
    ]
    if options.into:
        with run.reading() as look_over:
            look_over(layout)
    classifier = reader.table(CLASSIFIER)
    with workspace.engine.tuned():
        keyed = workspace.knowing(rows=layout.rows, keys=layout.keys)
        warn_of_nulls(workspace, keyed.row("rows/probes.keyless")["rows"], None)
        baskets = keyed.table("classify/examples.numbered", has_class=False)
        cells = list(trained.summary["columns"]) if trained.summary["layout"] != "columns" else []
        used = coverage.used_by(workspace, layout, classifier, cells, trained.options.get("item"))
        coverage.check(workspace, used, trained.summary.get("seen", {}), baskets.rows)
        matcher = Matcher(workspace, layout, baskets, classifier, has_class=False)
        if matcher.matches_nothing and baskets.rows > 1:
            workspace.warn("no row has any item that the rules name, so all get the default class")
        known = {"decided": matcher.decided(classifier, baskets), "classifier": classifier, "key_names": keys}
        rows = workspace.table("classify/predictions.of_baskets", **known)
    listing = Listing.of(workspace, PREDICTIONS, rows, keys)
    run.publish({PREDICTIONS: listing}, {"baskets": baskets.rows})
    return listing


@PredictOptions.documents
def predict(name: str | Result, source: Any, *, db: Any = None, **options: Any) -> Any:
    """A relation with each basket's key, prediction, confidence and rule.

    name: The name that `into` gave a result of `classify`, or such a result that is still open.
    source: The rows to predict for: any source, laid out as the training rows were.
    db: The database that a published result is in.
    """
    parsed = PredictOptions.parse(options)
    with reading(name, db, parsed, keep_open=True, write=bool(parsed.into)) as reader:
        return reader.snapshot(predictions(reader, source, parsed))


@contextmanager
def on_terminal(_: OutputOptions, settings: dict[str, Any]) -> Iterator[View]:
    name, db, source = settings.pop("name"), settings.pop("db", None), settings.pop("source", None)
    if source is None:
        raise InputError("--source is required: the table, SELECT or file to predict for")
    options = PredictOptions.parse(settings)
    with reading(name, db, options, write=bool(options.into)) as reader:
        yield View(predictions(reader, source, options), "predictions")

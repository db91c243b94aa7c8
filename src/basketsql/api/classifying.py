"""`classify` and `predict`: a short list of class rules, and what it says of new rows."""

from typing import Any, Unpack

from basketsql.api.opening import reading
from basketsql.classifier import coverage
from basketsql.classifier.class_rules import mine_class_rules
from basketsql.classifier.examples import read_examples
from basketsql.classifier.matching import Matcher
from basketsql.classifier.new_rows import read_new_rows
from basketsql.classifier.picking import pick
from basketsql.mining.overview import take_overview, warn_of_nulls
from basketsql.options.classes import ClassifyOptions, PredictOptions
from basketsql.options.keywords import ClassifyKeywords, PredictKeywords
from basketsql.results.columns import PREDICTIONS, tables_of
from basketsql.results.kinds import ClassifyResult
from basketsql.results.listing import Listing
from basketsql.results.reader import Reader
from basketsql.results.result import Result
from basketsql.runs.run import running


@ClassifyOptions.documents
def classify(source: Any, *, db: Any = None, **options: Unpack[ClassifyKeywords]) -> ClassifyResult:
    """Learn a list of rules that predicts a class.

    source: A table or view, a SELECT, a file or glob, a DuckDB relation, or a data frame.
    db: A DuckDB file's path or an open connection. Left out, it is an in-memory DuckDB.
    """
    parsed = ClassifyOptions.parse(options)
    with running("classify", source, db, parsed) as run:
        workspace = run.workspace
        workspace.duckdb("classify")
        run.reserve(tables_of("classify").values())
        examples = read_examples(workspace, source, parsed)
        with workspace.engine.tuned():
            overview = take_overview(workspace, examples.training, examples.options, exact=False)
            run.check_drop(overview.load, baskets=overview.baskets)
            rules = mine_class_rules(workspace, examples, overview, parsed)
            matcher = Matcher(workspace, examples.whole, examples.baskets, rules.ranked, has_class=True)
            classifier = pick(
                workspace,
                examples,
                matcher,
                rules.ranked,
                overview.baskets,
                is_automatic=parsed.is_automatic,
            )
            held_out = workspace.subquery("classify/examples.held_out", baskets=examples.baskets)
            confusion = workspace.table(
                "classify/predictions.confusion",
                decided=matcher.decided(classifier, held_out),
                classifier=classifier,
            )
            cells = examples.cells if examples.options.layout != "columns" else []
            seen = coverage.in_training(workspace, examples.training, classifier, cells, parsed.item)
            cuts = workspace.table("classify/cuts.listed", cells=examples.cut)
        figures = {"rows": overview.rows, "baskets": overview.baskets, "classifier": classifier.rows}
        figures |= workspace.row("classify/predictions.of_list", classifier=classifier)
        if examples.held_out:
            known = {"confusion": confusion, "classes": examples.classes}
            figures |= {
                "held_out": examples.held_out,
                **workspace.row("classify/predictions.accuracy", **known),
            }
        if classifier.rows == 1:
            workspace.warn(
                "no rule predicts better than the commonest class, so the classifier is only that class"
            )
        tables = {"classifier": classifier, "confusion": confusion, "cuts": cuts}
        return run.finish(
            ClassifyResult,
            {name: Listing.of(workspace, name, table) for name, table in tables.items()},
            {
                **figures,
                **rules.figures,
                "layout": examples.options.layout,
                "columns": examples.columns,
                "seen": seen,
            },
        )


def predictions(reader: Reader, source: Any, options: PredictOptions) -> Listing:
    workspace = reader.workspace
    workspace.duckdb("predict")
    layout, keys = read_new_rows(reader, source, options)
    keys = [f"basket_{place}" if name.lower() in PREDICTIONS else name for place, name in enumerate(keys, 1)]
    classifier = reader.table("classifier")
    with workspace.engine.tuned():
        warn_of_nulls(
            workspace,
            workspace.row("suggest/carts.keyless", rows=layout.rows, keys=layout.keys)["rows"],
            None,
        )
        baskets = workspace.table(
            "classify/examples.numbered", rows=layout.rows, keys=layout.keys, has_class=False
        )
        run = reader.latest_run("classify")
        cells = list(run.summary["columns"]) if run.summary["layout"] != "columns" else []
        seen = run.summary.get("seen", {})
        coverage.check(workspace, layout, classifier, cells, run.options.get("item"), seen, baskets.rows)
        matcher = Matcher(workspace, layout, baskets, classifier, has_class=False)
        if matcher.matches_nothing and baskets.rows > 1:
            workspace.warn("no row has any item that the rules name, so all get the default class")
        rows = workspace.table(
            "classify/predictions.of_baskets",
            decided=matcher.decided(classifier, baskets),
            classifier=classifier,
            key_names=keys,
        )
    return Listing(workspace, rows, [(name, False) for name in keys], keys)


@PredictOptions.documents
def predict(name: str | Result, source: Any, *, db: Any = None, **options: Unpack[PredictKeywords]) -> Any:
    """A relation with each basket's key, prediction, confidence and rule.

    name: The name that `into` gave a result of `classify`, or such a result that is still open.
    source: The rows to predict for: any source, laid out as the training rows were.
    db: The database that a published result is in.
    """
    parsed = PredictOptions.parse(options)
    with reading(name, db, parsed, keep_open=True) as reader:
        return reader.snapshot(predictions(reader, source, parsed))

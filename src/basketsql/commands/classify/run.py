"""Learns a list of class rules, and tries it on the baskets that were held out."""

from basketsql.commands.classify import ClassifyOptions, coverage
from basketsql.commands.classify.class_rules import mine_class_rules
from basketsql.commands.classify.examples import read_examples
from basketsql.commands.classify.matching import Matcher
from basketsql.commands.classify.picking import pick
from basketsql.commands.classify.tables import CLASSIFIER, CONFUSION, CUTS
from basketsql.runs import Result, Run


def work(run: Run[ClassifyOptions]) -> Result:
    workspace, options = run.workspace, run.options
    examples, overview = read_examples(run)
    with workspace.engine.tuned():
        rules = mine_class_rules(workspace, examples, overview, options)
        matcher = Matcher(workspace, examples.whole, examples.baskets, rules.ranked, has_class=True)
        classifier = pick(workspace, examples, matcher, rules.ranked, overview.baskets)
        held_out = workspace.subquery("classify/examples.held_out", baskets=examples.baskets)
        decided = matcher.decided(classifier, held_out)
        confusion = workspace.table("classify/predictions.confusion", decided=decided, classifier=classifier)
        cells = examples.cells if examples.options.layout != "columns" else []
        used = coverage.used_by(workspace, examples.training, classifier, cells, options.item)
        seen = coverage.in_training(workspace, used)
        cuts = workspace.table("classify/cuts.listed", cells=examples.cut)
    figures = {"rows": overview.rows, "baskets": overview.baskets, "classifier": classifier.rows}
    figures |= workspace.row("classify/predictions.of_list", classifier=classifier)
    if examples.held_out:
        figures["held_out"] = examples.held_out
        figures |= workspace.row(
            "classify/predictions.accuracy", confusion=confusion, classes=examples.classes
        )
    if classifier.rows == 1:
        workspace.warn(
            "no rule predicts better than the commonest class, so the classifier is only that class"
        )
    trained = {"layout": examples.options.layout, "columns": examples.columns, "seen": seen}
    return run.finish(
        {CLASSIFIER: classifier, CONFUSION: confusion, CUTS: cuts}, figures | rules.figures | trained
    )

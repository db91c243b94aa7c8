"""Runs the benchmarks that are named, or all of them, and prints Markdown tables."""

import sys

from benchmarks import (
    changes,
    classifier,
    customers,
    dates,
    default_run,
    earlier,
    engines,
    every_command,
    findings,
    groups,
    growth,
    large,
    next_visit,
    peers,
    plain_sql,
    related,
    report,
    server_commands,
)

_ALL = (
    peers.whole_job,
    earlier.earlier,
    every_command.every_command,
    large.billion,
    peers.itemsets,
    growth.scale,
    growth.variants,
    plain_sql.plain_sql,
    default_run.default_run,
    default_run.default_run_anywhere,
    findings.findings,
    findings.findings_cost,
    dates.dates_explain,
    dates.dates_keep,
    dates.dates_nights,
    dates.dates_cost,
    changes.changes,
    changes.false_alarms,
    changes.load_guard,
    classifier.classifier,
    classifier.classifier_of_baskets,
    classifier.classifier_cost,
    related.related,
    report.report,
    customers.sequences,
    customers.recommendations,
    next_visit.next_visit,
    next_visit.next_visit_cost,
    groups.planted_groups,
    groups.known_classes,
    groups.kinds_of_trip,
    groups.grouping_cost,
    engines.postgres,
    engines.spark,
    engines.cluster,
    server_commands.commands_on_postgres,
    server_commands.commands_on_spark,
    server_commands.mining_on_spark,
)
BENCHMARKS = {each.__name__: each for each in _ALL}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
        sys.exit(f"There is no benchmark {unknown.pop()}; choose from {', '.join(BENCHMARKS)}.")
    for name in sys.argv[1:] or BENCHMARKS:
        BENCHMARKS[name]()

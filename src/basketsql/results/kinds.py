"""The tables of each command's result, for editors and type checkers."""

# Written by `python -m tools.typed_api`. Change the declarations and run it again.
# ruff: noqa: E501, F401, RUF100
# fmt: off

from basketsql.results.result import Relation, Result


class MineResult(Result):
    """What `mine` returns."""

    items: Relation
    """Columns: item, label, count, support."""
    itemsets: Relation
    """Columns: items, length, count, support."""
    rules: Relation
    """Columns: rule_id, rule, antecedent, consequent, count, antecedent_count, consequent_count, total_baskets, support, confidence, lift, lift_low, leverage, conviction."""
    findings: Relation
    """Columns: rank, rule_id, rule, antecedent, consequent, count, confidence, lift, items, expected, adjusted_lift, excess, p_value, theme."""
    themes: Relation
    """Columns: theme, name, item, label."""
    rule_items: Relation
    """Columns: rule_id, side, item, label."""
    pairs: Relation
    """Columns: item, other, item_label, other_label, count, support, confidence, lift, lift_low."""
    parents: Relation
    """Columns: item, label, parent. It is there only with `taxonomy`."""


class CompareResult(Result):
    """What `compare` returns."""

    changes: Relation
    """Columns: antecedent, consequent, rule, count_before, count_after, support_before, support_after, confidence_before, confidence_after, lift_before, lift_after, z, growth, growth_z, change, is_finding."""


class SequencesResult(Result):
    """What `sequences` returns."""

    sequences: Relation
    """Columns: sequence, length, count, support."""
    rules: Relation
    """Columns: rule, antecedent, consequent, count, antecedent_count, reverse_count, support, confidence, lift, lift_low."""
    items: Relation
    """Columns: item, label, count, support."""
    repeats: Relation
    """Columns: rule, antecedent, consequent, count, antecedent_count, reverse_count, support, confidence, lift, lift_low."""


class RecommendResult(Result):
    """What `recommend` returns."""

    recommendations: Relation
    """Columns: customer, rank, item, label, score, reason."""
    customers: Relation
    """Columns: customer, cluster."""
    clusters: Relation
    """Columns: cluster, customers, description."""


class RelatedResult(Result):
    """What `related` returns."""

    related: Relation
    """Columns: item, rank, other, item_label, other_label, count, score, basis, gain."""
    alternatives: Relation
    """Columns: item, rank, other, item_label, other_label, customers, score."""
    items: Relation
    """Columns: item, label, count."""


class BasketsResult(Result):
    """What `baskets` returns."""

    baskets: Relation
    """Columns: the keys."""
    customers: Relation
    """Columns: customer, baskets."""


class ClassifyResult(Result):
    """What `classify` returns."""

    classifier: Relation
    """Columns: rank, rule, antecedent, class, count, confidence, decides, correct."""
    confusion: Relation
    """Columns: actual, prediction, count."""
    cuts: Relation
    """Columns: attribute, cut, below, above."""

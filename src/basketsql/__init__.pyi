# Written by `python -m tools.typed_api`. Change the declarations and run it again.
# ruff: noqa
# fmt: off

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, TypedDict, Unpack

from basketsql.declarations import values
from basketsql.errors import EngineError, Error, InputError, LimitError
from basketsql.runs import Result

__all__ = ['EngineError', 'Error', 'InputError', 'LimitError', 'Result', 'MineResult', 'CompareResult', 'RelatedResult', 'SequencesResult', 'RecommendResult', 'ClusterResult', 'ClassifyResult', 'BasketsResult', 'mine', 'compare', 'related', 'sequences', 'recommend', 'cluster', 'classify', 'predict', 'show', 'suggest', 'baskets', 'report', 'sql', 'install', 'demo']

class _LayoutOptions(TypedDict, total=False):
    basket: values.Text | Iterable[values.Text] | None
    basket_where: values.Text | None
    layout: Literal['long', 'lines', 'columns', 'onehot', 'attributes'] | None
    split: values.Text | None
    drop: values.Text | Iterable[values.Text] | None
    bins: values.WholeNumber | None
    categorical: values.Text | Iterable[values.Text] | None

class _Thresholds(TypedDict, total=False):
    min_support: values.Number | None
    min_count: values.WholeNumber | None
    min_confidence: values.Number | None
    min_lift: values.Number | None
    min_length: values.WholeNumber | None
    max_length: values.WholeNumber | None
    rules: bool | None

class _Limits(TypedDict, total=False):
    max_itemsets: values.WholeNumber | None
    max_rules: values.WholeNumber | None
    max_basket_size: values.WholeNumber | None

class _VariantOptions(TypedDict, total=False):
    by: values.Text | Iterable[values.Text] | None
    taxonomy: values.Text | Iterable[values.Text] | None
    target: values.Text | None
    class_support: values.Supports | None
    item_support: values.Supports | values.Text | None
    support_ratio: values.Number | None
    max_support_gap: values.Number | None

class _ConstraintOptions(TypedDict, total=False):
    max_item_support: values.Number | None
    max_consequent: values.WholeNumber | None
    antecedent: values.Item | Iterable[values.Item] | None
    consequent: values.Item | Iterable[values.Item] | None
    containing: values.Item | Iterable[values.Item] | None
    one_per: values.Text | None

class _UsefulnessOptions(TypedDict, total=False):
    findings: bool | None
    significance: values.Number | None
    most_frequent: values.WholeNumber | None
    keep: Literal['all', 'closed', 'maximal'] | None
    min_improvement: values.Number | None
    customer: values.Text | None
    allow_for: values.Text | Iterable[values.Text] | None
    min_customers: values.WholeNumber | None
    value: values.Text | None
    measures: Literal['adjusted_lift', 'jaccard', 'cosine', 'kulczynski', 'certainty', 'zhang', 'odds_ratio', 'chi_square'] | Iterable[Literal['adjusted_lift', 'jaccard', 'cosine', 'kulczynski', 'certainty', 'zhang', 'odds_ratio', 'chi_square']] | None

class _DatedOptions(TypedDict, total=False):
    time: values.Text | None
    window: values.Duration | None
    as_of: values.Day | None

class _RunOptions(TypedDict, total=False):
    item: values.Text | None
    label: values.Text | None
    where: values.Text | None
    item_where: values.Text | None
    exclude: values.Item | Iterable[values.Item] | None
    into: values.Text | None
    allow_empty: bool | None
    max_drop: values.Number | None

class _FileOptions(TypedDict, total=False):
    encoding: values.Text | None
    delimiter: str | None
    decimal: Literal['.', ','] | None
    date_format: values.Text | None
    header: bool | None
    skip: values.WholeNumber | None
    skip_footer: values.WholeNumber | None
    sheet: values.Item | None

class _EngineOptions(TypedDict, total=False):
    memory_limit: str | None
    threads: values.WholeNumber | None
    temp_directory: values.Text | None

class _MineKeywords(_LayoutOptions, _Thresholds, _Limits, _VariantOptions, _ConstraintOptions, _UsefulnessOptions, _DatedOptions, _RunOptions, _FileOptions, _EngineOptions, total=False):
    keep_history: values.WholeNumber | None

class _PeriodOptions(TypedDict, total=False):
    before: values.Text | None
    after: values.Text | None
    before_label: values.Text | None
    after_label: values.Text | None

class _CompareKeywords(_PeriodOptions, _LayoutOptions, _Limits, _VariantOptions, _ConstraintOptions, _DatedOptions, _RunOptions, _FileOptions, _EngineOptions, total=False):
    significance: values.Number | None
    keep: Literal['all', 'closed', 'maximal'] | None
    min_improvement: values.Number | None
    customer: values.Text | None
    allow_for: values.Text | Iterable[values.Text] | None
    min_customers: values.WholeNumber | None
    value: values.Text | None
    measures: Literal['adjusted_lift', 'jaccard', 'cosine', 'kulczynski', 'certainty', 'zhang', 'odds_ratio', 'chi_square'] | Iterable[Literal['adjusted_lift', 'jaccard', 'cosine', 'kulczynski', 'certainty', 'zhang', 'odds_ratio', 'chi_square']] | None
    min_support: values.Number | None
    min_count: values.WholeNumber | None
    min_confidence: values.Number | None
    min_lift: values.Number | None
    min_length: values.WholeNumber | None
    max_length: values.WholeNumber | None

class _RelatedKeywords(_LayoutOptions, _DatedOptions, _RunOptions, _FileOptions, _EngineOptions, total=False):
    taxonomy: values.Text | Iterable[values.Text] | None
    customer: values.Text | None
    value: values.Text | None
    top: values.WholeNumber | None
    holdout: values.Text | None
    max_basket_size: values.WholeNumber | None

class _SequenceKeywords(_Thresholds, _Limits, _DatedOptions, _RunOptions, _FileOptions, _EngineOptions, total=False):
    customer: values.Text | None
    layout: Literal['long', 'lines'] | None
    min_gap: values.Duration | None
    max_gap: values.Duration | None
    max_span: values.Duration | None
    keep: Literal['all', 'closed', 'maximal'] | None

class _GroupingOptions(TypedDict, total=False):
    clusters: values.WholeNumber | None
    method: Literal['kmeans', 'neural', 'demographic'] | None

class _RecommendKeywords(_GroupingOptions, _DatedOptions, _RunOptions, _FileOptions, _EngineOptions, total=False):
    customer: values.Text | None
    basket: values.Text | Iterable[values.Text] | None
    taxonomy: values.Text | Iterable[values.Text] | None
    value: values.Text | None
    eligible: values.Text | None
    repeats: bool | None
    top: values.WholeNumber | None
    holdout: values.Text | None

class _ClusterKeywords(_GroupingOptions, _LayoutOptions, _DatedOptions, _RunOptions, _FileOptions, _EngineOptions, total=False):
    customer: values.Text | None
    taxonomy: values.Text | Iterable[values.Text] | None
    value: values.Text | None

class _ClassifyKeywords(_Limits, _FileOptions, _EngineOptions, total=False):
    item: values.Text | None
    label: values.Text | None
    where: values.Text | None
    item_where: values.Text | None
    exclude: values.Item | Iterable[values.Item] | None
    into: values.Text | None
    max_drop: values.Number | None
    basket: values.Text | Iterable[values.Text] | None
    basket_where: values.Text | None
    layout: Literal['long', 'lines', 'columns', 'onehot', 'attributes'] | None
    split: values.Text | None
    drop: values.Text | Iterable[values.Text] | None
    categorical: values.Text | Iterable[values.Text] | None
    target: values.Text | None
    holdout: values.Text | None
    taxonomy: values.Text | Iterable[values.Text] | None
    min_support: values.Number | None
    min_count: values.WholeNumber | None
    class_support: values.Supports | None
    min_confidence: values.Number | None
    min_lift: values.Number | None
    max_length: values.WholeNumber | None

class _PredictKeywords(_FileOptions, _EngineOptions, total=False):
    where: values.Text | None
    into: values.Text | None
    allow_empty: bool | None
    max_drop: values.Number | None
    basket: values.Text | Iterable[values.Text] | None

class _SuggestKeywords(_FileOptions, _EngineOptions, total=False):
    cart: values.Item | Iterable[values.Item] | None
    basket: values.Text | Iterable[values.Text] | None
    item: values.Text | None
    top: values.WholeNumber | None

class _BasketsKeywords(_LayoutOptions, _DatedOptions, _RunOptions, _FileOptions, _EngineOptions, total=False):
    holding: values.Item | Iterable[values.Item] | None
    lacking: values.Item | Iterable[values.Item] | None
    customer: values.Text | None
    by: values.Text | Iterable[values.Text] | None
    taxonomy: values.Text | Iterable[values.Text] | None
    target: values.Text | None

class _SqlKeywords(_Limits, total=False):
    item: values.Text | None
    label: values.Text | None
    where: values.Text | None
    item_where: values.Text | None
    exclude: values.Item | Iterable[values.Item] | None
    significance: values.Number | None
    customer: values.Text | None
    min_customers: values.WholeNumber | None
    max_consequent: values.WholeNumber | None
    by: values.Text | Iterable[values.Text] | None
    min_support: values.Number | None
    min_count: values.WholeNumber | None
    min_confidence: values.Number | None
    min_lift: values.Number | None
    max_length: values.WholeNumber | None
    basket: values.Text | Iterable[values.Text] | None
    basket_where: values.Text | None
    show: Literal['rules', 'itemsets', 'findings'] | None
    dialect: Literal['duckdb', 'postgres', 'spark'] | None

class MineResult(Result):
    rules: Any
    itemsets: Any
    items: Any
    findings: Any
    finding_items: Any
    themes: Any
    rule_items: Any
    pairs: Any
    parents: Any
    days: Any

class CompareResult(Result):
    changes: Any
    item_changes: Any

class RelatedResult(Result):
    related: Any
    alternatives: Any
    items: Any

class SequencesResult(Result):
    rules: Any
    sequences: Any
    items: Any
    repeats: Any

class RecommendResult(Result):
    recommendations: Any
    customers: Any
    clusters: Any

class ClusterResult(Result):
    clusters: Any
    members: Any
    cluster_items: Any

class ClassifyResult(Result):
    classifier: Any
    confusion: Any
    cuts: Any

class BasketsResult(Result):
    baskets: Any
    customers: Any

def mine(source: Any, *, db: Any = None, **options: Unpack[_MineKeywords]) -> MineResult:
    """Find frequent itemsets and association rules."""
def compare(source: Any, *, db: Any = None, **options: Unpack[_CompareKeywords]) -> CompareResult:
    """Show what changed between two sets of baskets."""
def related(source: Any, *, db: Any = None, **options: Unpack[_RelatedKeywords]) -> RelatedResult:
    """Give every item a list of what is bought with it, and in its place."""
def sequences(source: Any, *, db: Any = None, **options: Unpack[_SequenceKeywords]) -> SequencesResult:
    """Find what customers buy on later visits."""
def recommend(source: Any, *, db: Any = None, **options: Unpack[_RecommendKeywords]) -> RecommendResult:
    """Give each customer a list, with reasons: of products never bought, or for the next visit."""
def cluster(source: Any, *, db: Any = None, **options: Unpack[_ClusterKeywords]) -> ClusterResult:
    """Group baskets into kinds of trip, or customers into kinds of customer."""
def classify(source: Any, *, db: Any = None, **options: Unpack[_ClassifyKeywords]) -> ClassifyResult:
    """Learn a list of rules that predicts a class."""
def predict(name: str | Result, source: Any, *, db: Any=None, **options: Unpack[_PredictKeywords]) -> Any:
    """Predict the class of new rows, with a published classifier."""
def show(name: str | Result, *, db: Any=None, item: Any=None, show: str | None=None, order_by: str | None=None, limit: int | None=None) -> Any:
    """Print a published result, or what goes with one item."""
def suggest(name: str | Result, *, db: Any=None, carts: Any=None, **options: Unpack[_SuggestKeywords]) -> Any:
    """Complete a cart, from published rules or related items."""
def baskets(source: Any, *, db: Any = None, **options: Unpack[_BasketsKeywords]) -> BasketsResult:
    """List the baskets that hold some items and lack others, and their customers."""
def report(name: str | Result, *, db: Any=None, item: Any=None, output: str | os.PathLike[str] | None=None) -> Path:
    """Write one offline HTML page for a published result."""
def sql(source: str | os.PathLike[str], *, db: Any=None, **options: Unpack[_SqlKeywords]) -> str:
    """Print a run of mine as one standalone SELECT."""
def install(db: Any) -> list[str]:
    """Store the mining macros in a DuckDB file."""
def demo(db: str | os.PathLike[str] | None=None) -> MineResult:
    """Build a small grocer's warehouse, and mine it."""

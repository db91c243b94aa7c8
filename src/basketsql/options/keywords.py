"""The keywords of each function, for editors and type checkers."""

# Written by `python -m tools.typed_api`. Change the declarations and run it again.
# ruff: noqa: E501, F401, RUF100
# fmt: off

from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypedDict

from basketsql.options import values


class MineKeywords(TypedDict, total=False):
    memory_limit: str | None
    """Memory that the engine may use, such as 2GB."""
    threads: values.WholeNumber | None
    """Threads that the engine may use."""
    temp_directory: values.Text | None
    """Where the engine spills to disk."""
    encoding: values.Text | None
    """A text file's encoding, if not UTF-8."""
    delimiter: str | None
    """A text file's separator, or tab or space."""
    decimal: Literal['.', ','] | None
    """A file's decimal mark."""
    date_format: values.Text | None
    """How a file writes dates, such as %d/%m/%Y."""
    header: bool | None
    """Whether a file's first row names its columns. If not, they are column1 and so on."""
    skip: values.WholeNumber | None
    """Lines of a file to leave out above its header."""
    skip_footer: values.WholeNumber | None
    """Rows to leave out at the end of a file, such as totals."""
    sheet: values.Item | None
    """Which sheet of a workbook to read."""
    item: values.Text | None
    """The item's column, or an SQL expression."""
    label: values.Text | None
    """The item's readable name."""
    where: values.Text | None
    """Read only the rows that meet this."""
    item_where: values.Text | None
    """A row that fails this gives no item, but its basket still counts."""
    exclude: values.Item | Iterable[values.Item] | None
    """Leave this item out."""
    into: values.Text | None
    """Publish the result as the tables NAME_*."""
    allow_empty: bool | None
    """Accept a source with no rows, and publish empty tables."""
    max_drop: values.Number | None
    """With into, publish nothing if the baskets, their items or a large segment fall by more than this."""
    keep_history: values.WholeNumber | None
    """With into, the runs whose findings stay in NAME_history."""
    findings: bool | None
    """Pick out the findings: what is bought together more than anything simpler explains."""
    significance: values.Number | None
    """The chance that any finding is false, and the same for changes."""
    most_frequent: values.WholeNumber | None
    """Find the N most frequent rules, with no support to guess."""
    keep: Literal['all', 'closed', 'maximal'] | None
    """Which itemsets to keep."""
    min_improvement: values.Number | None
    """A rule's confidence must beat each simpler rule's by more than this."""
    customer: values.Text | None
    """Count the distinct customers behind each itemset and rule."""
    min_customers: values.WholeNumber | None
    """Least number of customers."""
    value: values.Text | None
    """An amount on each row, summed for each rule."""
    measures: Literal['adjusted_lift', 'jaccard', 'cosine', 'kulczynski', 'certainty', 'zhang', 'odds_ratio', 'chi_square'] | Iterable[Literal['adjusted_lift', 'jaccard', 'cosine', 'kulczynski', 'certainty', 'zhang', 'odds_ratio', 'chi_square']] | None
    """Add a measure: adjusted_lift, jaccard, cosine, kulczynski, certainty, zhang, odds_ratio, chi_square."""
    max_item_support: values.Number | None
    """Leave out the items whose support is above this."""
    max_consequent: values.WholeNumber | None
    """Most items in a consequent."""
    antecedent: values.Item | Iterable[values.Item] | None
    """Only these items may stand on a rule's left."""
    consequent: values.Item | Iterable[values.Item] | None
    """Only these items may stand on a rule's right."""
    containing: values.Item | Iterable[values.Item] | None
    """Itemsets and rules hold at least one of these."""
    one_per: values.Text | None
    """No two items of an itemset share this value."""
    max_basket_size: values.WholeNumber | None
    """Refuse a run if a basket has over N frequent items."""
    by: values.Text | Iterable[values.Text] | None
    """Mine each value of this on its own."""
    taxonomy: values.Text | Iterable[values.Text] | None
    """The item's parents, nearest first."""
    target: values.Text | None
    """Find only rules that predict this class."""
    class_support: values.Supports | None
    """A class's own minimum support."""
    item_support: values.Supports | values.Text | None
    """An item's own minimum support; or a table or file with the columns item and min_support."""
    support_ratio: values.Number | None
    """Raise each item's minimum support to this share of its own support."""
    max_support_gap: values.Number | None
    """Widest gap between the supports of one itemset's items."""
    min_support: values.Number | None
    """Least share of the baskets or customers: 0.07, 7% or 5/7. In mine and compare, auto chooses one. It is 1% unless min_count or most_frequent is given."""
    min_count: values.WholeNumber | None
    """Least count, as a floor under every other threshold."""
    min_confidence: values.Number | None
    """Least confidence of a rule."""
    min_lift: values.Number | None
    """Least lift of a rule."""
    max_length: values.WholeNumber | None
    """Most items in one pattern."""
    rules: bool | None
    """Find rules, and not only what is frequent."""
    max_itemsets: values.WholeNumber | None
    """Refuse a run that finds more frequent patterns."""
    max_rules: values.WholeNumber | None
    """Refuse a run that finds more rules."""
    basket: values.Text | Iterable[values.Text] | None
    """The basket's key; several columns make a composite key."""
    basket_where: values.Text | None
    """Read only the baskets in which some row meets this, but all their rows."""
    layout: Literal['long', 'lines', 'columns', 'onehot', 'attributes'] | None
    """How rows make baskets."""
    split: values.Text | None
    """Split the item's text at this separator."""
    drop: values.Text | Iterable[values.Text] | None
    """In columns, onehot and attributes, a column that gives no items."""
    bins: values.WholeNumber | None
    """In attributes, how many ranges a numeric column is cut into."""
    categorical: values.Text | Iterable[values.Text] | None
    """In attributes, a numeric column that is not cut."""


class CompareKeywords(TypedDict, total=False):
    memory_limit: str | None
    """Memory that the engine may use, such as 2GB."""
    threads: values.WholeNumber | None
    """Threads that the engine may use."""
    temp_directory: values.Text | None
    """Where the engine spills to disk."""
    encoding: values.Text | None
    """A text file's encoding, if not UTF-8."""
    delimiter: str | None
    """A text file's separator, or tab or space."""
    decimal: Literal['.', ','] | None
    """A file's decimal mark."""
    date_format: values.Text | None
    """How a file writes dates, such as %d/%m/%Y."""
    header: bool | None
    """Whether a file's first row names its columns. If not, they are column1 and so on."""
    skip: values.WholeNumber | None
    """Lines of a file to leave out above its header."""
    skip_footer: values.WholeNumber | None
    """Rows to leave out at the end of a file, such as totals."""
    sheet: values.Item | None
    """Which sheet of a workbook to read."""
    item: values.Text | None
    """The item's column, or an SQL expression."""
    label: values.Text | None
    """The item's readable name."""
    where: values.Text | None
    """Read only the rows that meet this."""
    item_where: values.Text | None
    """A row that fails this gives no item, but its basket still counts."""
    exclude: values.Item | Iterable[values.Item] | None
    """Leave this item out."""
    into: values.Text | None
    """Publish the result as the tables NAME_*."""
    allow_empty: bool | None
    """Accept a source with no rows, and publish empty tables."""
    max_drop: values.Number | None
    """With into, publish nothing if the baskets, their items or a large segment fall by more than this."""
    significance: values.Number | None
    """The chance that any finding is false, and the same for changes."""
    keep: Literal['all', 'closed', 'maximal'] | None
    """Which itemsets to keep."""
    min_improvement: values.Number | None
    """A rule's confidence must beat each simpler rule's by more than this."""
    customer: values.Text | None
    """Count the distinct customers behind each itemset and rule."""
    min_customers: values.WholeNumber | None
    """Least number of customers."""
    value: values.Text | None
    """An amount on each row, summed for each rule."""
    measures: Literal['adjusted_lift', 'jaccard', 'cosine', 'kulczynski', 'certainty', 'zhang', 'odds_ratio', 'chi_square'] | Iterable[Literal['adjusted_lift', 'jaccard', 'cosine', 'kulczynski', 'certainty', 'zhang', 'odds_ratio', 'chi_square']] | None
    """Add a measure: adjusted_lift, jaccard, cosine, kulczynski, certainty, zhang, odds_ratio, chi_square."""
    max_item_support: values.Number | None
    """Leave out the items whose support is above this."""
    max_consequent: values.WholeNumber | None
    """Most items in a consequent."""
    antecedent: values.Item | Iterable[values.Item] | None
    """Only these items may stand on a rule's left."""
    consequent: values.Item | Iterable[values.Item] | None
    """Only these items may stand on a rule's right."""
    containing: values.Item | Iterable[values.Item] | None
    """Itemsets and rules hold at least one of these."""
    one_per: values.Text | None
    """No two items of an itemset share this value."""
    max_basket_size: values.WholeNumber | None
    """Refuse a run if a basket has over N frequent items."""
    by: values.Text | Iterable[values.Text] | None
    """Mine each value of this on its own."""
    taxonomy: values.Text | Iterable[values.Text] | None
    """The item's parents, nearest first."""
    target: values.Text | None
    """Find only rules that predict this class."""
    class_support: values.Supports | None
    """A class's own minimum support."""
    item_support: values.Supports | values.Text | None
    """An item's own minimum support; or a table or file with the columns item and min_support."""
    support_ratio: values.Number | None
    """Raise each item's minimum support to this share of its own support."""
    max_support_gap: values.Number | None
    """Widest gap between the supports of one itemset's items."""
    min_support: values.Number | None
    """Least share of the baskets or customers: 0.07, 7% or 5/7. In mine and compare, auto chooses one. It is 1% unless min_count or most_frequent is given."""
    min_count: values.WholeNumber | None
    """Least count, as a floor under every other threshold."""
    min_confidence: values.Number | None
    """Least confidence of a rule."""
    min_lift: values.Number | None
    """Least lift of a rule."""
    max_length: values.WholeNumber | None
    """Most items in one pattern."""
    max_itemsets: values.WholeNumber | None
    """Refuse a run that finds more frequent patterns."""
    max_rules: values.WholeNumber | None
    """Refuse a run that finds more rules."""
    basket: values.Text | Iterable[values.Text] | None
    """The basket's key; several columns make a composite key."""
    basket_where: values.Text | None
    """Read only the baskets in which some row meets this, but all their rows."""
    layout: Literal['long', 'lines', 'columns', 'onehot', 'attributes'] | None
    """How rows make baskets."""
    split: values.Text | None
    """Split the item's text at this separator."""
    drop: values.Text | Iterable[values.Text] | None
    """In columns, onehot and attributes, a column that gives no items."""
    bins: values.WholeNumber | None
    """In attributes, how many ranges a numeric column is cut into."""
    categorical: values.Text | Iterable[values.Text] | None
    """In attributes, a numeric column that is not cut."""
    before: values.Text | None
    """The rows of the first period."""
    after: values.Text | None
    """The rows of the second period."""


class SequenceKeywords(TypedDict, total=False):
    memory_limit: str | None
    """Memory that the engine may use, such as 2GB."""
    threads: values.WholeNumber | None
    """Threads that the engine may use."""
    temp_directory: values.Text | None
    """Where the engine spills to disk."""
    encoding: values.Text | None
    """A text file's encoding, if not UTF-8."""
    delimiter: str | None
    """A text file's separator, or tab or space."""
    decimal: Literal['.', ','] | None
    """A file's decimal mark."""
    date_format: values.Text | None
    """How a file writes dates, such as %d/%m/%Y."""
    header: bool | None
    """Whether a file's first row names its columns. If not, they are column1 and so on."""
    skip: values.WholeNumber | None
    """Lines of a file to leave out above its header."""
    skip_footer: values.WholeNumber | None
    """Rows to leave out at the end of a file, such as totals."""
    sheet: values.Item | None
    """Which sheet of a workbook to read."""
    item: values.Text | None
    """The item's column, or an SQL expression."""
    label: values.Text | None
    """The item's readable name."""
    where: values.Text | None
    """Read only the rows that meet this."""
    item_where: values.Text | None
    """A row that fails this gives no item, but its basket still counts."""
    exclude: values.Item | Iterable[values.Item] | None
    """Leave this item out."""
    into: values.Text | None
    """Publish the result as the tables NAME_*."""
    allow_empty: bool | None
    """Accept a source with no rows, and publish empty tables."""
    max_drop: values.Number | None
    """With into, publish nothing if the baskets, their items or a large segment fall by more than this."""
    min_support: values.Number | None
    """Least share of the baskets or customers: 0.07, 7% or 5/7. In mine and compare, auto chooses one. It is 1% unless min_count or most_frequent is given."""
    min_count: values.WholeNumber | None
    """Least count, as a floor under every other threshold."""
    min_confidence: values.Number | None
    """Least confidence of a rule."""
    min_lift: values.Number | None
    """Least lift of a rule."""
    max_length: values.WholeNumber | None
    """Most items in one pattern."""
    rules: bool | None
    """Find rules, and not only what is frequent."""
    max_itemsets: values.WholeNumber | None
    """Refuse a run that finds more frequent patterns."""
    max_rules: values.WholeNumber | None
    """Refuse a run that finds more rules."""
    customer: values.Text | None
    """Whose rows make one sequence."""
    time: values.Text | None
    """A number, date or timestamp. A customer's rows with one time are one visit."""
    layout: Literal['long', 'lines'] | None
    """With lines, a line is a customer and each word a visit."""
    min_gap: values.Duration | None
    """Least time between consecutive visits: 3, or 3 days."""
    max_gap: values.Duration | None
    """Most time between consecutive visits."""
    max_span: values.Duration | None
    """Most time from the first visit to the last."""
    keep: Literal['all', 'maximal'] | None
    """Which sequences to keep."""
    max_basket_size: values.WholeNumber | None
    """Refuse a run if a visit has over N frequent items."""


class RecommendKeywords(TypedDict, total=False):
    memory_limit: str | None
    """Memory that the engine may use, such as 2GB."""
    threads: values.WholeNumber | None
    """Threads that the engine may use."""
    temp_directory: values.Text | None
    """Where the engine spills to disk."""
    encoding: values.Text | None
    """A text file's encoding, if not UTF-8."""
    delimiter: str | None
    """A text file's separator, or tab or space."""
    decimal: Literal['.', ','] | None
    """A file's decimal mark."""
    date_format: values.Text | None
    """How a file writes dates, such as %d/%m/%Y."""
    header: bool | None
    """Whether a file's first row names its columns. If not, they are column1 and so on."""
    skip: values.WholeNumber | None
    """Lines of a file to leave out above its header."""
    skip_footer: values.WholeNumber | None
    """Rows to leave out at the end of a file, such as totals."""
    sheet: values.Item | None
    """Which sheet of a workbook to read."""
    item: values.Text | None
    """The item's column, or an SQL expression."""
    label: values.Text | None
    """The item's readable name."""
    where: values.Text | None
    """Read only the rows that meet this."""
    item_where: values.Text | None
    """A row that fails this gives no item, but its basket still counts."""
    exclude: values.Item | Iterable[values.Item] | None
    """Leave this item out."""
    into: values.Text | None
    """Publish the result as the tables NAME_*."""
    allow_empty: bool | None
    """Accept a source with no rows, and publish empty tables."""
    max_drop: values.Number | None
    """With into, publish nothing if the baskets, their items or a large segment fall by more than this."""
    customer: values.Text | None
    """Who gets a list."""
    basket: values.Text | Iterable[values.Text] | None
    """The basket's key. Without value, spending is counted in baskets."""
    taxonomy: values.Text | Iterable[values.Text] | None
    """The item's parents, nearest first."""
    value: values.Text | None
    """The amount spent on each row."""
    eligible: values.Text | None
    """Recommend only items whose rows all meet this."""
    clusters: values.WholeNumber | None
    """Groups of customers. Left out, one for every 50 customers, and at most 9."""
    top: values.WholeNumber | None
    """Items in each list."""
    holdout: values.Text | None
    """Keep these rows out, and measure how many picks they hold."""


class RelatedKeywords(TypedDict, total=False):
    memory_limit: str | None
    """Memory that the engine may use, such as 2GB."""
    threads: values.WholeNumber | None
    """Threads that the engine may use."""
    temp_directory: values.Text | None
    """Where the engine spills to disk."""
    encoding: values.Text | None
    """A text file's encoding, if not UTF-8."""
    delimiter: str | None
    """A text file's separator, or tab or space."""
    decimal: Literal['.', ','] | None
    """A file's decimal mark."""
    date_format: values.Text | None
    """How a file writes dates, such as %d/%m/%Y."""
    header: bool | None
    """Whether a file's first row names its columns. If not, they are column1 and so on."""
    skip: values.WholeNumber | None
    """Lines of a file to leave out above its header."""
    skip_footer: values.WholeNumber | None
    """Rows to leave out at the end of a file, such as totals."""
    sheet: values.Item | None
    """Which sheet of a workbook to read."""
    item: values.Text | None
    """The item's column, or an SQL expression."""
    label: values.Text | None
    """The item's readable name."""
    where: values.Text | None
    """Read only the rows that meet this."""
    item_where: values.Text | None
    """A row that fails this gives no item, but its basket still counts."""
    exclude: values.Item | Iterable[values.Item] | None
    """Leave this item out."""
    into: values.Text | None
    """Publish the result as the tables NAME_*."""
    allow_empty: bool | None
    """Accept a source with no rows, and publish empty tables."""
    max_drop: values.Number | None
    """With into, publish nothing if the baskets, their items or a large segment fall by more than this."""
    basket: values.Text | Iterable[values.Text] | None
    """The basket's key; several columns make a composite key."""
    basket_where: values.Text | None
    """Read only the baskets in which some row meets this, but all their rows."""
    layout: Literal['long', 'lines', 'columns', 'onehot', 'attributes'] | None
    """How rows make baskets."""
    split: values.Text | None
    """Split the item's text at this separator."""
    drop: values.Text | Iterable[values.Text] | None
    """In columns, onehot and attributes, a column that gives no items."""
    bins: values.WholeNumber | None
    """In attributes, how many ranges a numeric column is cut into."""
    categorical: values.Text | Iterable[values.Text] | None
    """In attributes, a numeric column that is not cut."""
    taxonomy: values.Text | Iterable[values.Text] | None
    """The item's parents, nearest first. They fill rare items' lists."""
    customer: values.Text | None
    """Who bought. With taxonomy, it gives the alternatives."""
    value: values.Text | None
    """An amount on each row, summed for each item."""
    top: values.WholeNumber | None
    """Items in each list."""
    holdout: values.Text | None
    """Keep these rows out, and measure the lists on their baskets."""
    max_basket_size: values.WholeNumber | None
    """Refuse a run if a basket has over N items."""


class BasketsKeywords(TypedDict, total=False):
    memory_limit: str | None
    """Memory that the engine may use, such as 2GB."""
    threads: values.WholeNumber | None
    """Threads that the engine may use."""
    temp_directory: values.Text | None
    """Where the engine spills to disk."""
    encoding: values.Text | None
    """A text file's encoding, if not UTF-8."""
    delimiter: str | None
    """A text file's separator, or tab or space."""
    decimal: Literal['.', ','] | None
    """A file's decimal mark."""
    date_format: values.Text | None
    """How a file writes dates, such as %d/%m/%Y."""
    header: bool | None
    """Whether a file's first row names its columns. If not, they are column1 and so on."""
    skip: values.WholeNumber | None
    """Lines of a file to leave out above its header."""
    skip_footer: values.WholeNumber | None
    """Rows to leave out at the end of a file, such as totals."""
    sheet: values.Item | None
    """Which sheet of a workbook to read."""
    item: values.Text | None
    """The item's column, or an SQL expression."""
    label: values.Text | None
    """The item's readable name."""
    where: values.Text | None
    """Read only the rows that meet this."""
    item_where: values.Text | None
    """A row that fails this gives no item, but its basket still counts."""
    exclude: values.Item | Iterable[values.Item] | None
    """Leave this item out."""
    into: values.Text | None
    """Publish the result as the tables NAME_*."""
    allow_empty: bool | None
    """Accept a source with no rows, and publish empty tables."""
    max_drop: values.Number | None
    """With into, publish nothing if the baskets, their items or a large segment fall by more than this."""
    basket: values.Text | Iterable[values.Text] | None
    """The basket's key; several columns make a composite key."""
    basket_where: values.Text | None
    """Read only the baskets in which some row meets this, but all their rows."""
    layout: Literal['long', 'lines', 'columns', 'onehot', 'attributes'] | None
    """How rows make baskets."""
    split: values.Text | None
    """Split the item's text at this separator."""
    drop: values.Text | Iterable[values.Text] | None
    """In columns, onehot and attributes, a column that gives no items."""
    bins: values.WholeNumber | None
    """In attributes, how many ranges a numeric column is cut into."""
    categorical: values.Text | Iterable[values.Text] | None
    """In attributes, a numeric column that is not cut."""
    holding: values.Item | Iterable[values.Item] | None
    """The baskets hold all of these."""
    lacking: values.Item | Iterable[values.Item] | None
    """The baskets hold none of these."""
    customer: values.Text | None
    """Also list the customers who bought all of holding, and never any of lacking."""
    by: values.Text | Iterable[values.Text] | None
    """A segment, as in mine. It stands before the keys."""
    taxonomy: values.Text | Iterable[values.Text] | None
    """The item's parents, which can then be named, as in aisle=drinks."""
    target: values.Text | None
    """A class, which can then be named, as in outcome=yes."""


class ClassifyKeywords(TypedDict, total=False):
    memory_limit: str | None
    """Memory that the engine may use, such as 2GB."""
    threads: values.WholeNumber | None
    """Threads that the engine may use."""
    temp_directory: values.Text | None
    """Where the engine spills to disk."""
    encoding: values.Text | None
    """A text file's encoding, if not UTF-8."""
    delimiter: str | None
    """A text file's separator, or tab or space."""
    decimal: Literal['.', ','] | None
    """A file's decimal mark."""
    date_format: values.Text | None
    """How a file writes dates, such as %d/%m/%Y."""
    header: bool | None
    """Whether a file's first row names its columns. If not, they are column1 and so on."""
    skip: values.WholeNumber | None
    """Lines of a file to leave out above its header."""
    skip_footer: values.WholeNumber | None
    """Rows to leave out at the end of a file, such as totals."""
    sheet: values.Item | None
    """Which sheet of a workbook to read."""
    item: values.Text | None
    """The item's column, or an SQL expression."""
    label: values.Text | None
    """The item's readable name."""
    where: values.Text | None
    """Read only the rows that meet this."""
    item_where: values.Text | None
    """A row that fails this gives no item, but its basket still counts."""
    exclude: values.Item | Iterable[values.Item] | None
    """Leave this item out."""
    into: values.Text | None
    """Publish the result as the tables NAME_*."""
    max_drop: values.Number | None
    """With into, publish nothing if the baskets, their items or a large segment fall by more than this."""
    basket: values.Text | Iterable[values.Text] | None
    """The basket's key; several columns make a composite key."""
    basket_where: values.Text | None
    """Read only the baskets in which some row meets this, but all their rows."""
    layout: Literal['long', 'lines', 'columns', 'onehot', 'attributes'] | None
    """How rows make baskets."""
    split: values.Text | None
    """Split the item's text at this separator."""
    drop: values.Text | Iterable[values.Text] | None
    """In columns, onehot and attributes, a column that gives no items."""
    categorical: values.Text | Iterable[values.Text] | None
    """In attributes, a numeric column that is not cut."""
    target: values.Text | None
    """The class to predict."""
    holdout: values.Text | None
    """Keep these baskets out, and measure the classifier on them."""
    taxonomy: values.Text | Iterable[values.Text] | None
    """The item's parents, which rules can then name."""
    min_support: values.Number | None
    """Least share of its own class that a rule gets right. Without this, min_count and class_support, the rules are chosen within a budget."""
    min_count: values.WholeNumber | None
    """Least count of a rule, in any class."""
    class_support: values.Supports | None
    """A class's own minimum support, of all baskets."""
    min_confidence: values.Number | None
    """Least confidence of a rule."""
    min_lift: values.Number | None
    """Least lift of a rule."""
    max_length: values.WholeNumber | None
    """Most items in a rule, counting its class."""
    max_itemsets: values.WholeNumber | None
    """Refuse a run that finds more frequent patterns."""
    max_rules: values.WholeNumber | None
    """Refuse a run that finds more rules."""
    max_basket_size: values.WholeNumber | None
    """Refuse a run if a basket has over N frequent items."""


class PredictKeywords(TypedDict, total=False):
    memory_limit: str | None
    """Memory that the engine may use, such as 2GB."""
    threads: values.WholeNumber | None
    """Threads that the engine may use."""
    temp_directory: values.Text | None
    """Where the engine spills to disk."""
    encoding: values.Text | None
    """A text file's encoding, if not UTF-8."""
    delimiter: str | None
    """A text file's separator, or tab or space."""
    decimal: Literal['.', ','] | None
    """A file's decimal mark."""
    date_format: values.Text | None
    """How a file writes dates, such as %d/%m/%Y."""
    header: bool | None
    """Whether a file's first row names its columns. If not, they are column1 and so on."""
    skip: values.WholeNumber | None
    """Lines of a file to leave out above its header."""
    skip_footer: values.WholeNumber | None
    """Rows to leave out at the end of a file, such as totals."""
    sheet: values.Item | None
    """Which sheet of a workbook to read."""
    basket: values.Text | Iterable[values.Text] | None
    """The rows' key. It is the classifier's, or else the row's number."""
    where: values.Text | None
    """Predict only for the rows that meet this."""


class SqlKeywords(TypedDict, total=False):
    item: values.Text | None
    """The item's column, or an SQL expression."""
    label: values.Text | None
    """The item's readable name."""
    where: values.Text | None
    """Read only the rows that meet this."""
    item_where: values.Text | None
    """A row that fails this gives no item, but its basket still counts."""
    exclude: values.Item | Iterable[values.Item] | None
    """Leave this item out."""
    max_consequent: values.WholeNumber | None
    """Most items in a consequent."""
    max_basket_size: values.WholeNumber | None
    """Refuse a run if a basket has over N frequent items."""
    min_support: values.Number | None
    """Least share of the baskets or customers: 0.07, 7% or 5/7. In mine and compare, auto chooses one. It is 1% unless min_count or most_frequent is given."""
    min_count: values.WholeNumber | None
    """Least count, as a floor under every other threshold."""
    min_confidence: values.Number | None
    """Least confidence of a rule."""
    min_lift: values.Number | None
    """Least lift of a rule."""
    max_length: values.WholeNumber | None
    """Most items in one pattern."""
    max_itemsets: values.WholeNumber | None
    """Refuse a run that finds more frequent patterns."""
    max_rules: values.WholeNumber | None
    """Refuse a run that finds more rules."""
    basket: values.Text | Iterable[values.Text] | None
    """The basket's key; several columns make a composite key."""
    basket_where: values.Text | None
    """Read only the baskets in which some row meets this, but all their rows."""
    show: Literal['rules', 'itemsets'] | None
    """What the SELECT gives."""
    dialect: Literal['duckdb', 'postgres', 'spark'] | None
    """The engine that is to run it."""


class SuggestKeywords(TypedDict, total=False):
    memory_limit: str | None
    """Memory that the engine may use, such as 2GB."""
    threads: values.WholeNumber | None
    """Threads that the engine may use."""
    temp_directory: values.Text | None
    """Where the engine spills to disk."""
    encoding: values.Text | None
    """A text file's encoding, if not UTF-8."""
    delimiter: str | None
    """A text file's separator, or tab or space."""
    decimal: Literal['.', ','] | None
    """A file's decimal mark."""
    date_format: values.Text | None
    """How a file writes dates, such as %d/%m/%Y."""
    header: bool | None
    """Whether a file's first row names its columns. If not, they are column1 and so on."""
    skip: values.WholeNumber | None
    """Lines of a file to leave out above its header."""
    skip_footer: values.WholeNumber | None
    """Rows to leave out at the end of a file, such as totals."""
    sheet: values.Item | None
    """Which sheet of a workbook to read."""
    cart: values.Item | Iterable[values.Item] | None
    """An item in the cart."""
    basket: values.Text | Iterable[values.Text] | None
    """With carts, the key of a cart."""
    item: values.Text | None
    """With carts, the item's column."""
    top: values.WholeNumber | None
    """Most suggestions for a cart. From related, it is that run's top unless given."""

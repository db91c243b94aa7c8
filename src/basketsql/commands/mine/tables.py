"""The tables of `mine`."""

from basketsql.declarations import MEASURES, RUNS, Field, table, usual

_RULE_ID = Field("rule_id", "A key for the rule that is the same on every run.")
_CONFIDENCE = Field("confidence", "Of the baskets with the left side, the share that hold the right too.")
_LIFT = Field("lift", "`confidence` over the right side's share of all baskets.")
_LIFT_LOW = Field("lift_low", "Lift, marked down where few baskets stand behind it.")
_CUSTOMERS = Field("customers", "The different customers behind it.", needs="customer")
_THEME = Field("theme", "The theme's number. The theme with the strongest finding is 1.")
_FINDING_ID = Field("finding_id", "A key for its segment and items, which stays if its rule turns round.")
_SIDE = Field("side", "`antecedent` or `consequent`.")
_FINDINGS = (
    Field("rank", "Its place in its segment, from 1, with the strongest evidence first."),
    *(_RULE_ID, usual.RULE, usual.ANTECEDENT, usual.CONSEQUENT),
    Field("count", "The baskets that hold all its items."),
    *(_CONFIDENCE, _LIFT),
    Field("items", "Both sides, sorted.", follows="item"),
    Field("expected", "The baskets that its parts and the baskets' sizes predict."),
    Field("adjusted_lift", "`count` over `expected`."),
    Field("excess", "`count` less `expected`."),
    Field(
        "p_value", "The chance of such evidence by luck, among all the itemsets that could have been found."
    ),
    Field("theme", "The theme that holds all its items, or NULL."),
    _CUSTOMERS,
    Field("excess_value", "`excess` times the right side's mean value in those baskets.", "value"),
    Field(
        "elsewhere_lift",
        "Its `adjusted_lift` in all the other segments together, frequent there or not.",
        "by",
    ),
    Field("is_distinctive", "Whether it is stronger here than elsewhere, beyond chance.", "by"),
    Field("peak_start", "The Monday that starts the four weeks in a row with most of its baskets.", "time"),
    Field("peak_share", "The share of its baskets that lie in those weeks.", "time"),
    Field(
        "is_seasonal",
        "Whether that is over three times those weeks' share of all baskets, and beyond chance. "
        "NULL if the data spans under 26 weeks.",
        "time",
    ),
    _FINDING_ID,
    Field("antecedent_text", "The left side, as it is written in `rule`."),
    Field("consequent_text", "The right side, as it is written in `rule`."),
)
_HISTORY = (
    *RUNS.fields[:2],
    *(_RULE_ID, usual.RULE, _FINDINGS[0]),
    Field("count", "The baskets that held all its items."),
    Field("total_baskets", "All baskets, or all those of the segment."),
    Field("adjusted_lift", "`count` over what its parts and the baskets' sizes predicted."),
    _FINDING_ID,
    Field("items", "Its items, as text."),
    Field("customers", "The different customers behind it, if the run had `customer`."),
    Field("is_new", "Whether this run counted it as new."),
    Field("support_before", "Until it counts as new, the most that its support was before it appeared."),
    Field("peak_support", "Its highest support since it appeared."),
    Field("as_of", "The last day that its run read. NULL without `time`."),
)
_THEMES = (_THEME, Field("name", "Its three leading items' labels."), usual.ITEM, usual.LABEL)

RULES = table(
    "rules",
    *(_RULE_ID, usual.RULE, usual.ANTECEDENT, usual.CONSEQUENT),
    Field("count", "The baskets that hold both sides."),
    Field("antecedent_count", "The baskets that hold the left side."),
    Field("consequent_count", "The baskets that hold the right side."),
    Field("total_baskets", "All baskets, or all those of the segment."),
    *(usual.SUPPORT, _CONFIDENCE, _LIFT, _LIFT_LOW),
    Field("leverage", "`support` less what independent sides would give."),
    Field("conviction", "How many times more often the rule would fail if its sides were independent."),
    _CUSTOMERS,
    Field("consequent_value", "The right side's value in the rule's baskets.", "value", "value"),
    Field("rule_value", "Both sides' value in the rule's baskets.", "value", "value"),
    Field("basket_value", "The whole value of the rule's baskets.", "value", "value"),
    *(Field(name, meaning, "measures") for name, meaning in MEASURES.items()),
    order="-lift_low -count rule rule_id",
    has_segments=True,
    is_thinned=True,
)
ITEMSETS = table(
    "itemsets",
    Field("items", "The items, sorted.", follows="item"),
    usual.LENGTH,
    usual.COUNT,
    usual.SUPPORT,
    _CUSTOMERS,
    order="-count length items",
    has_segments=True,
)
ITEMS = table(
    "items", usual.ITEM, usual.LABEL, usual.COUNT, usual.SUPPORT, order="-count item", has_segments=True
)
FINDINGS = table(
    "findings",
    *_FINDINGS,
    order="rank",
    has_segments=True,
    switch="findings",
    keeps_names_of=_FINDINGS + _THEMES,
    newer=("finding_id", "antecedent_text", "consequent_text"),
    hidden=("items", "finding_id", "antecedent_text", "consequent_text"),
)
FINDING_ITEMS = table(
    "finding_items",
    *(_FINDING_ID, _SIDE, usual.ITEM, usual.LABEL),
    order="finding_id side item",
    has_segments=True,
    switch="findings",
    keeps_names_of=_FINDINGS + _THEMES,
)
THEMES = table(
    "themes",
    *_THEMES,
    order="theme item",
    has_segments=True,
    switch="findings",
    keeps_names_of=_FINDINGS + _THEMES,
)
RULE_ITEMS = table(
    "rule_items",
    _RULE_ID,
    _SIDE,
    usual.ITEM,
    usual.LABEL,
    order="rule_id side item",
    has_segments=True,
)
PAIRS = table(
    "pairs",
    *(usual.ITEM, usual.OTHER, *usual.LABELS, usual.COUNT_OF_BOTH),
    usual.SUPPORT,
    Field("confidence", "Of the baskets with `item`, the share that hold `other` too."),
    Field("lift", "`confidence` over the share of all baskets that hold `other`."),
    _LIFT_LOW,
    Field("expected", "The baskets that the two items' popularity and the baskets' sizes predict."),
    Field("adjusted_lift", "`count` over `expected`."),
    Field("is_finding", "Whether the pair is a finding. These three are NULL with findings turned off."),
    newer=("expected", "adjusted_lift", "is_finding"),
    order="item other",
    has_segments=True,
)
PARENTS = table(
    "parents",
    usual.ITEM,
    usual.LABEL,
    Field("parent", "An item that stands above it in the taxonomy."),
    order="item parent",
    needs="taxonomy",
)
HISTORY = table(
    "history",
    *_HISTORY,
    order="-finished_at rank rule_id",
    has_segments=True,
    is_appended=True,
    keeps_names_of=_HISTORY,
    newer=("as_of",),
)
DAYS = table(
    "days",
    Field("day", "A day from the first to `as_of`, with baskets or without."),
    Field("baskets", "The baskets of that day."),
    Field("is_thin", "Whether that is under half of what is usual for its weekday."),
    order="day",
    needs="time",
)

FOR_BI_TOOLS = (FINDING_ITEMS, RULE_ITEMS, PAIRS, PARENTS)
ALL = (RULES, ITEMSETS, ITEMS, FINDINGS, FINDING_ITEMS, THEMES, RULE_ITEMS, PAIRS, PARENTS, HISTORY, DAYS)

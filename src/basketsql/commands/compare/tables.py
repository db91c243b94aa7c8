"""The tables of `compare`."""

from basketsql.declarations import Field, table, usual

# A change matters by its size, whichever way it goes.
CHANGES = table(
    "changes",
    *(usual.ANTECEDENT, usual.CONSEQUENT, usual.RULE),
    *(
        Field(f"{name}_{period}", f"The rule's {name} in the `{period}` period.")
        for name in ("count", "support", "confidence", "lift")
        for period in ("before", "after")
    ),
    Field("z", "How far the link between its sides has changed, in standard errors."),
    Field("growth", "`support_after` over `support_before`; infinity if that is 0."),
    Field("growth_z", "How far its support has changed, in standard errors."),
    Field(
        "change",
        "`stronger` or `weaker` by `z`; else `grew` or `shrank`; NULL if chance could explain it.",
    ),
    Field("is_finding", "Whether its items are a finding in either period."),
    order="-abs(z) -count_after rule antecedent consequent",
    has_segments=True,
    newer=("growth", "growth_z", "change", "is_finding"),
)
ITEM_CHANGES = table(
    "item_changes",
    *(usual.ITEM, usual.LABEL),
    *(Field(f"count_{period}", f"Its baskets in the `{period}` period.") for period in ("before", "after")),
    Field("growth", "Its share of the baskets after, over that before; infinity if that is 0."),
    Field("growth_z", "How far that share has changed, in standard errors."),
    Field("change", "`grew` or `shrank`; NULL if chance could explain it."),
    order="-abs(growth_z) -count_after item",
    has_segments=True,
    keeps_names_of=(usual.ITEM, usual.LABEL, *CHANGES.fields[-4:]),
)

{#- The items that options name: by value, cast to the items' type, or else by label. `item` is NULL
    where nothing matches. A minimum support that goes with the name is numerator / denominator.

    Reads: counts.
    Makes: role, text, numerator, denominator, item.
    A row is one name in an option, with an item that it matches. -#}
WITH given AS (
    SELECT * FROM (VALUES
    {% for name in given %}
        (
            {{ name.role | literal }}, {{ name.text | literal }},
            {{ name.support.numerator }}, {{ name.support.denominator }}
        ){{ "" if loop.last else "," }}
    {% endfor %}
    ) AS given (role, text, numerator, denominator)
),
typed AS (
    SELECT *, CASE
    {% if class_column %}
        WHEN role = 'class_support'
            THEN {{ m.column_item(target, m.as_text(m.exact_cast("text", class_column), class_column)) }}
    {% endif %}
        WHEN true THEN {{ m.exact_cast("text", item_column) }}
    END AS value
    FROM given
),
known AS (
    SELECT item, max(label) AS label FROM {{ counts }} WHERE item IS NOT NULL GROUP BY item
)
SELECT role, text, numerator, denominator, coalesce(by_value.item, by_label.item) AS item
FROM typed
LEFT JOIN known AS by_value ON {{ d.comparable("by_value.item", item_column) }} = typed.value
LEFT JOIN known AS by_label ON by_label.label = CASE WHEN by_value.item IS NULL THEN typed.text END

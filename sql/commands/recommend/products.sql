{#- Each item, with its commonest label and parents. It is eligible only if all its rows are.

    Reads: seen.
    Makes: product, item, is_eligible, label, parent_n, name.
    A row is one product. -#}
{% set item_text = m.as_text("item", item_column) %}
WITH products AS (
    SELECT item, bool_and(coalesce(is_eligible, false)) AND bool_or(coalesce(gives_item, false)) AS is_eligible
    FROM {{ seen }} AS seen
    WHERE item IS NOT NULL
    GROUP BY item
),
described AS (
    SELECT
        item, is_eligible, coalesce({{ "labels.value, " if has_labels else "" }}{{ item_text }}) AS label
    {% for n in range(1, levels + 1) %}
        , parents_{{ n }}.value AS parent_{{ n }}
    {% endfor %}
    FROM products
    {% if has_labels %}
    LEFT JOIN {{ m.commonest("label", seen) }} AS labels USING (item)
    {% endif %}
    {% for n in range(1, levels + 1) %}
    LEFT JOIN {{ m.commonest("parent_" ~ n, seen) }} AS parents_{{ n }} USING (item)
    {% endfor %}
)
SELECT CAST(row_number() OVER (ORDER BY item ASC) AS INTEGER) AS product, *, {{ m.printed_name(item_text) }} AS name
FROM described

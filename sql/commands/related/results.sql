{#- The result tables of `related`, with items in place of codes. -#}

{% macro _named(items, names) -%}
(SELECT code, count, names.item, label FROM {{ items }} AS items JOIN {{ names }} AS names USING (item_id))
{%- endmacro %}

{#- A place that was filled in never scores above an earlier one.

    Reads: lists, counts, items, names.
    Makes: the result table `related`.
    A row is one place in an item's list. -#}
{% macro related(lists, counts, items, names, bases) %}
SELECT
    a.item, rank, b.item AS other, a.label AS item_label, b.label AS other_label,
    coalesce(lists.count, counts.count, 0) AS count,
    min(score) OVER (PARTITION BY lists.code ORDER BY rank ASC) AS score,
    CASE level
    {% for basis in bases %}
        WHEN {{ loop.index0 }} THEN {{ basis | literal }}
    {% endfor %}
    END AS basis,
    gain
FROM {{ lists }} AS lists
JOIN {{ _named(items, names) }} AS a ON a.code = lists.code
JOIN {{ _named(items, names) }} AS b ON b.code = lists.other
LEFT JOIN {{ counts }} AS counts
    ON left_id = least(lists.code, lists.other) AND right_id = greatest(lists.code, lists.other)
{% endmacro %}

{#- Reads: best, items, names.
    Makes: the result table `alternatives`.
    A row is one of an item's alternatives. -#}
{% macro alternatives(best, items, names) %}
SELECT a.item, rank, b.item AS other, a.label AS item_label, b.label AS other_label, customers, score
FROM {{ best }} AS best
JOIN {{ _named(items, names) }} AS a ON a.code = best.code
JOIN {{ _named(items, names) }} AS b ON b.code = best.other
{% endmacro %}

{#- An item with no parent has no exclusive customers to speak of, so those columns are NULL.

    Reads: items, names, holdings, shelves, item_values.
    Makes: the result table `related_items`.
    A row is one item. -#}
{% macro items(items, names, holdings, shelves, item_values, value_column, type) %}
SELECT
    item, label, count
{% if holdings %}
    , coalesce(customers, 0) AS customers
{% endif %}
{% if shelves %}
    , CASE WHEN customers IS NULL THEN 0 ELSE exclusive_customers END AS exclusive_customers
{% endif %}
{% if item_values %}
    {% set exclusive = "CASE WHEN customers IS NULL THEN 0 ELSE exclusive_value END" if shelves else "NULL" %}
    {% for name, sum in [("value", "value"), ("exclusive_value", exclusive), ("basket_value", "basket_value")] %}
    , CAST({{ sum }} AS {{ m.type_of_sum(value_column) or type }}) AS {{ name }}
    {% endfor %}
{% endif %}
FROM {{ _named(items, names) }} AS named
{% if holdings %}
LEFT JOIN (SELECT code, count(*) AS customers FROM {{ holdings }} GROUP BY code) AS buyers USING (code)
{% endif %}
{% if shelves %}
LEFT JOIN (
    SELECT code, count(*) FILTER (WHERE kinds = 1) AS exclusive_customers
    {% if item_values %}
        , coalesce(sum(value) FILTER (WHERE kinds = 1), 0) AS exclusive_value
    {% endif %}
    FROM {{ shelves }}
    GROUP BY code
) AS exclusive USING (code)
{% endif %}
{% if item_values %}
JOIN {{ item_values }} AS item_values USING (code)
{% endif %}
{% endmacro %}

{% macro bases(related) %}
SELECT basis, count(*) AS places FROM {{ related }} GROUP BY basis
{% endmacro %}

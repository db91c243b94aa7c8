{#- The source as members, and what each holds. -#}

{#- Reads: layout.rows.
    Makes: member, key_n, value.
    A row is one basket, customer or row, numbered in the order of its key. -#}
{% macro everyone(layout, type) %}
{% set keys = m.numbered("key", layout.keys) %}
SELECT
    CAST(row_number() OVER (ORDER BY {{ range(1, layout.keys + 1) | each("key_{} ASC") | joined }}) AS INTEGER)
        AS member,
    {{ keys }}{{ ", " ~ m.exact_sum("value", type) ~ " AS value" if type else "" }}
FROM {{ layout.rows }} AS rows
WHERE {{ m.has_key(layout) }}
GROUP BY {{ keys }}
{% endmacro %}

{#- A parent's label is its value, without the column's name.

    Reads: counts, excluded.
    Makes: feature, level, item, label, name.
    A row is an item or a parent. -#}
{% macro names(layout, counts, excluded) %}
SELECT
    CAST(row_number() OVER (ORDER BY level ASC, item ASC) AS INTEGER) AS feature, level, item, label,
    {{ m.printed_name("item_text") }} AS name
FROM (
    SELECT kind AS level, item, item_text, CASE kind
    {% for name in layout.parents %}
        WHEN {{ loop.index }} THEN substring(item_text, {{ name | length + 2 }})
    {% endfor %}
        WHEN 0 THEN coalesce(label, item_text)
    END AS label
    FROM {{ counts }} AS counts
    WHERE item IS NOT NULL
    {% if excluded %}
        AND NOT EXISTS (SELECT 1 FROM {{ excluded }} AS excluded WHERE excluded.item = counts.item)
    {% endif %}
) AS items
{% endmacro %}

{#- `spending` says what `spend` counts: value, a customer's baskets, rows, or just that it is held.

    Reads: layout.entries, everyone, names.
    Makes: member, feature, level, spend.
    A row is a member and a feature. -#}
{% macro holdings(layout, everyone, names, spending, type, keys) %}
SELECT
    member, feature, level,
{% if spending == "value" %}
    greatest(0, {{ m.exact_sum("value", type) }}) AS spend
{% else %}
    {{ 1 if spending == "held" else "count(*)" }} AS spend
{% endif %}
FROM (
    SELECT {{ "DISTINCT " ~ m.leading("entries.key", keys) if spending == "baskets" else "" }}member, feature, level
        {{- ", entries.value" if spending == "value" else "" }}
    FROM {{ layout.entries }} AS entries
    JOIN {{ everyone }} AS everyone ON true{{ m.and_same_key(layout, "entries", "everyone") }}
    JOIN {{ names }} AS names ON names.item = entries.item
) AS held
GROUP BY member, feature, level
{% endmacro %}

{#- For the test of whether there are groups, the features of one level take turns by popularity. The values of one
    attribute rule each other out, so they stay together. -#}
{% macro turns(features, level, are_attributes) %}
SELECT
    feature,
    {{ "dense_rank() OVER (ORDER BY split_part(name, '=', 1) ASC)" if are_attributes else "place" }} - 1 AS turn
FROM {{ features }}
WHERE level = {{ level }}
{% endmacro %}

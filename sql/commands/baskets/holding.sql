{#- The command `baskets`: which baskets hold some items and lack others, and whose they are. -#}

{#- A label that several items share is held if any of them is.

    Reads: layout.entries, layout.rows, named.
    Makes: segment_n, key_n, holds_all, holds_unwanted.
    A row is a basket that has one of the named items; or any basket, if nothing is to be held. -#}
{% macro marked(layout, named, wanted) %}
{% set basket = m.leading("segment", layout.segments) ~ m.numbered("key", layout.keys) %}
SELECT
    {{ basket }}, count(*) FILTER (WHERE role = 'holding') = {{ wanted }} AS holds_all,
    count(*) FILTER (WHERE role = 'lacking') > 0 AS holds_unwanted
FROM (
    SELECT DISTINCT {{ basket }}, role, text
    FROM {{ layout.entries }} AS entries
    JOIN {{ named }} AS named ON named.item = entries.item
{% if not wanted %}
    UNION ALL
    SELECT {{ basket }}, NULL, NULL FROM {{ layout.rows }} AS rows WHERE {{ m.has_key(layout) }}
{% endif %}
) AS marks
GROUP BY {{ basket }}
{% endmacro %}

{#- Reads: marked.
    Makes: the segments and the keys, under their own names.
    A row is one basket, in the result table `baskets`. -#}
{% macro baskets(layout, marked, key_names) %}
{% set comma = joiner(",") %}
SELECT
{% for stem, names in [("segment_", layout.segment_names), ("key_", key_names)] %}
{% for name in names %}
{% if name %}
    {{ "," if comma() else "" }} {{ stem }}{{ loop.index }} AS {{ name | identifier }}
{% endif %}
{% endfor %}
{% endfor %}
FROM {{ marked }}
WHERE holds_all AND NOT holds_unwanted
{% endmacro %}

{#- Reads: layout.rows, marked.
    Makes: the result table `basket_customers`.
    A row is one customer. With no `customer` it is empty, so that an earlier run's are not left behind. -#}
{% macro customers(layout, marked) %}
{% if "customer" not in layout.carried %}
SELECT {{ d.text("NULL") }} AS customer, CAST(0 AS BIGINT) AS baskets WHERE false
{% else %}
SELECT customer, count(*) FILTER (WHERE holds_all) AS baskets
FROM (
    SELECT DISTINCT {{ m.leading("segment", layout.segments) }}{{ m.leading("key", layout.keys) }}customer
    FROM {{ layout.rows }} AS rows
    WHERE customer IS NOT NULL
) AS owners
JOIN {{ marked }} AS marked
    ON true{{ m.and_same_segment(layout, "owners", "marked") }}{{ m.and_same_key(layout, "owners", "marked") }}
GROUP BY customer
HAVING bool_or(holds_all) AND NOT bool_or(holds_unwanted)
{% endif %}
{% endmacro %}

{#- What the named items are called. -#}
{% macro labels(named, counts) %}
SELECT text, max(label) AS label FROM {{ named }} JOIN {{ counts }} USING (item) GROUP BY text HAVING max(label) <> text
{% endmacro %}

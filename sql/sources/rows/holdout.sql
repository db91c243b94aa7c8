{#- A basket is held out whole, so that none of it is learnt from. -#}

{#- It is held out if any of its rows meets the condition. A random condition is asked of just one row, or large
    baskets would nearly always be picked.

    Reads: rows.
    Makes: key_n, is_mixed.
    A row is one basket that is held out. -#}
{% macro held(rows, keys, is_random) %}
{% set key = keys | joined %}
{% if is_random %}
SELECT {{ key }}, false AS is_mixed
FROM (
    SELECT *, row_number() OVER (PARTITION BY {{ key }} ORDER BY meets_holdout IS NULL ASC) AS place
    FROM {{ rows }} AS rows
) AS placed
WHERE place = 1 AND meets_holdout
{% else %}
SELECT {{ key }}, NOT bool_and(meets_holdout) AS is_mixed
FROM {{ rows }} AS rows
GROUP BY {{ key }}
HAVING bool_or(meets_holdout)
{% endif %}
{% endmacro %}

{% macro mixed(held) %}
SELECT count(*) FILTER (WHERE is_mixed) AS baskets FROM {{ held }}
{% endmacro %}

{#- A row with no key stands alone. -#}
{% macro marked(rows, held, keys) %}
SELECT rows.*, CASE
    WHEN {{ keys | each("rows.{} IS NULL") | joined(" OR ") if keys else "true" }} THEN coalesce(meets_holdout, false)
    ELSE {{ "held.is_mixed IS NOT NULL" if keys else "false" }}
END AS is_held_out
FROM {{ rows }} AS rows
{% if keys %}
LEFT JOIN {{ held }} AS held ON true{% for key in keys %} AND held.{{ key }} = rows.{{ key }}{% endfor %}
{% endif %}
{% endmacro %}

{% macro one_side(relation, is_held_out) %}
SELECT * FROM {{ relation }} AS rows WHERE {{ "" if is_held_out else "NOT " }}is_held_out
{% endmacro %}

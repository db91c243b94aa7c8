{#- A row for each customer and time, numbered in that order. Times end here: the limits become the first
    and last element that may come next, and the last that a sequence starting here may reach. -#}
{% macro nearest(name, comparison, limit) -%}
ASOF LEFT JOIN numbered AS {{ name }} ON {{ name }}.customer = own.customer AND own.moment + {{ limit }} {{ comparison }} {{ name }}.moment
{%- endmacro %}
WITH numbered AS MATERIALIZED (
    SELECT
        CAST(row_number() OVER sorted AS INTEGER) AS element,
        CAST(dense_rank() OVER (ORDER BY key_1) AS INTEGER) AS customer,
        -- As decimals, so that 0.3 is exactly 0.1 after 0.2.
        {{ "CAST(time AS DECIMAL(38, 12))" if is_number else "time" }} AS moment,
        codes
    FROM (
        SELECT key_1, time, list_distinct(list(code)) AS codes
        FROM {{ layout.entries }} AS entries
        JOIN {{ codes }} USING (item)
        GROUP BY key_1, time
    ) AS gathered
    WINDOW sorted AS (ORDER BY key_1, time)
)
SELECT
    own.element, own.customer, own.codes,
    {{ "greatest(own.element + 1, coalesce(soonest.element, final + 1))" if min_gap else "own.element + 1" }} AS first_next,
    {{ "latest.element" if max_gap else "final" }} AS last_next,
    {{ "furthest.element" if max_span else "final" }} AS horizon
FROM numbered AS own
JOIN (SELECT customer, max(element) AS final FROM numbered GROUP BY customer) AS finals ON finals.customer = own.customer
{% if min_gap %}
{{ nearest("soonest", "<=", min_gap) }}
{% endif %}
{% if max_gap %}
{{ nearest("latest", ">=", max_gap) }}
{% endif %}
{% if max_span %}
{{ nearest("furthest", ">=", max_span) }}
{% endif %}

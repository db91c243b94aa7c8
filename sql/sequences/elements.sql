{#- A row for each customer and time, numbered in that order. Times end here: the limits become the first
    and last element that may come next, and the last that a sequence starting here may reach. -#}
{% macro ahead(function, low, high) -%}
{{ function }}(element) OVER (PARTITION BY customer ORDER BY moment RANGE BETWEEN {{ low }} FOLLOWING AND {{ high }} FOLLOWING)
{%- endmacro %}
{% set last = "max(element) OVER (PARTITION BY customer)" %}
WITH numbered AS (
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
    element, customer, codes,
    {{ "greatest(element + 1, coalesce({}, {} + 1))".fill(ahead("min", min_gap, "UNBOUNDED"), last) if min_gap else "element + 1" }} AS first_next,
    {{ ahead("max", zero, max_gap) if max_gap else last }} AS last_next,
    {{ ahead("max", zero, max_span) if max_span else last }} AS horizon
FROM numbered

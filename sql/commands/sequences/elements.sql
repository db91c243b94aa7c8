{#- A row for each customer and time, numbered in that order. Times end here: the limits become the first
    and last element that may come next, and the last that a sequence starting here may reach.

    Reads: layout.entries, codes.
    Makes: element, customer, codes, first_next, last_next, horizon.
    A row is one customer's purchases at one time. -#}
{% import "sequences/moments.sql" as moments %}
{% macro nearest(name, comparison, end) -%}
ASOF LEFT JOIN (
    SELECT customer, {{ name }}_moment AS moment, {{ end }}(element) AS element FROM numbered GROUP BY ALL
) AS {{ name }}
    ON {{ name }}.customer = own.customer
    AND own.{{ name }}_moment + {{ limits[name].amount }} {{ comparison }} {{ name }}.moment
{%- endmacro %}
WITH numbered AS MATERIALIZED (
    SELECT
    {% for name, limit in limits.items() %}
        {{ moments.moment(time, limit) }} AS {{ name }}_moment,
    {% endfor %}
        element, customer, codes
    FROM (
        SELECT
            CAST(row_number() OVER (ORDER BY key_1 ASC, time ASC) AS INTEGER) AS element,
            CAST(dense_rank() OVER (ORDER BY key_1 ASC) AS INTEGER) AS customer,
            time, codes
        FROM (
            SELECT key_1, time, list_distinct(list(code)) AS codes
            FROM {{ layout.entries }} AS entries
            JOIN {{ codes }} USING (item)
            GROUP BY key_1, time
        ) AS gathered
    ) AS sorted
)
SELECT
    own.element, own.customer, own.codes,
{% if "min_gap" in limits %}
    greatest(own.element + 1, coalesce(min_gap.element, final + 1)) AS first_next,
{% else %}
    own.element + 1 AS first_next,
{% endif %}
    {{ "max_gap.element" if "max_gap" in limits else "final" }} AS last_next,
    {{ "max_span.element" if "max_span" in limits else "final" }} AS horizon
FROM numbered AS own
JOIN (SELECT customer, max(element) AS final FROM numbered GROUP BY customer) AS finals
    ON finals.customer = own.customer
{% for name in limits %}
{{ nearest(name, "<=", "min") if name == "min_gap" else nearest(name, ">=", "max") }}
{% endfor %}

{#- A row for each customer and time, numbered in that order. Times end here: the limits become the first
    and last element that may come next, and the last that a sequence starting here may reach. -#}
{% import "sequences/moments.sql" as moments %}

{#- Customers are numbered apart from their elements, so that no one sort has to hold them all.

    Reads: layout.entries, codes.
    Makes: element, customer, time, codes, final.
    A row is one customer's purchases at one time. `final` is that customer's last element. -#}
{% macro numbered(layout, codes) %}
WITH gathered AS {{ d.MATERIALIZED }}(
    SELECT key_1, time, {{ d.gather_set("code") }} AS codes
    FROM {{ layout.entries }} AS entries
    JOIN (SELECT item, code FROM {{ codes }}) AS coded USING (item)
    GROUP BY key_1, time
),
customers AS (
    SELECT
        key_1, CAST(row_number() OVER (ORDER BY key_1 ASC) AS INTEGER) AS customer,
        CAST(sum(count(*)) OVER (ORDER BY key_1 ASC) AS INTEGER) AS final
    FROM gathered
    GROUP BY key_1
)
SELECT
    CAST(final + 1 - row_number() OVER (PARTITION BY customer ORDER BY time DESC) AS INTEGER) AS element,
    customer, time, {{ d.tidy("codes") }} AS codes, final
FROM gathered
JOIN customers USING (key_1)
{% endmacro %}

{#- For each limit, every element is put in line with a copy of itself that is later by the limit. The element that
    stands nearest to the copy is the bound.

    Reads: numbered.
    Makes: element, customer, codes, first_next, last_next, horizon.
    A row is one element. -#}
{% macro limited(numbered, time, limits) %}
SELECT
    element, customer, codes,
{% if "min_gap" in limits %}
    greatest(element + 1, coalesce(min_gap, final + 1)) AS first_next,
{% else %}
    element + 1 AS first_next,
{% endif %}
    {{ "max_gap" if "max_gap" in limits else "final" }} AS last_next,
    {{ "max_span" if "max_span" in limits else "final" }} AS horizon
FROM {{ numbered }} AS own
{% for name, limit in limits.items() %}
{% set nearest, way = ("min", "DESC") if name == "min_gap" else ("max", "ASC") %}
JOIN (
    SELECT element, {{ name }}
    FROM (
        SELECT
            element, is_copy,
            {{ nearest }}(CASE WHEN is_copy = 0 THEN element END) OVER (
                PARTITION BY customer ORDER BY moment {{ way }}, is_copy ASC ROWS UNBOUNDED PRECEDING
            ) AS {{ name }}
        FROM (
            SELECT customer, element, 0 AS is_copy, {{ moments.moment(time, limit) }} AS moment FROM {{ numbered }}
            UNION ALL
            SELECT customer, element, 1, {{ moments.moment(time, limit) }} + {{ limit.amount }} FROM {{ numbered }}
        ) AS lined_up
    ) AS bounded
    WHERE is_copy = 1
) AS by_{{ name }} USING (element)
{% endfor %}
ORDER BY element ASC
{% endmacro %}

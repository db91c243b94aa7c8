{#- How much more an itemset's growth varies by chance, because one customer's baskets are alike.

    The change in support is a sum over baskets of weight * (1 if it holds the itemset, else 0, less its usual
    support), where the weight is n_before for a later basket and -n_after for an earlier one. Its variance is the sum
    of the squares of each customer's terms. `alike` is that, over the same with each basket standing alone.
    So a habit that goes on through both periods cancels out, and one that is in only one period counts once. -#}

{#- A basket with no customer is its own. One with several goes to the first.

    Reads: layout.rows, baskets, segments.
    Makes: basket, pair, customer, weight.
    A row is one basket; `basket` is NULL if it has none of the rules' items. -#}
{% macro weights(layout, baskets, segments) %}
{% set keys = m.numbered("key", layout.keys) %}
WITH visits AS {{ d.MATERIALIZED }}(
    SELECT {{ m.leading("segment", layout.segments) }}{{ keys }}, min(number) AS customer
    FROM {{ layout.rows }} AS rows
    LEFT JOIN (
        SELECT customer, {{ d.row_id("customer") }} AS number FROM {{ layout.rows }} AS rows GROUP BY customer
    ) AS numbers USING (customer)
    WHERE {{ m.has_key(layout) }}
    GROUP BY {{ m.leading("segment", layout.segments) }}{{ keys }}
)
SELECT
    basket, pair, coalesce(customer, -1 - {{ d.any_id() }}) AS customer,
    CASE WHEN period = 'after' THEN n_before ELSE -n_after END AS weight
FROM visits
JOIN {{ segments }} AS segments ON true{{ m.and_same_segment(layout, "visits", "segments") }}
LEFT JOIN {{ baskets }} AS baskets
    ON baskets.segment = segments.segment{{ m.and_same_key(layout, "visits", "baskets") }}
{% endmacro %}

{#- Reads: weights.
    Makes: pair, customer, whole.
    A row is one customer, with the weight of all their baskets. -#}
{% macro wholes(weights) %}
SELECT pair, customer, CAST(sum(weight) AS BIGINT) AS whole FROM {{ weights }} GROUP BY pair, customer
{% endmacro %}

{#- The single items and the rules' itemsets, in each period that has them. Both rows of one have the same `batch`.

    Reads: wanted, counts, rules.
    Makes: id, codes, count, batch.
    A row is one itemset in one period. -#}
{% macro batched(wanted, counts, rules, size) %}
SELECT id, codes, count, CAST({{ d.div("so_far", size) }} AS INTEGER) AS batch
FROM (
    SELECT *, sum(count) OVER (ORDER BY itemset ASC) AS so_far
    FROM {{ wanted }}
    JOIN {{ counts }} USING (id)
    WHERE {{ d.len("codes") }} = 1 OR itemset IN (SELECT itemset FROM {{ rules }})
) AS itemsets
{% endmacro %}

{% macro batches(batched) %}
SELECT DISTINCT batch FROM {{ batched }}
{% endmacro %}

{% macro batch(batched, batch) %}
SELECT * FROM {{ batched }} WHERE batch = {{ batch }}
{% endmacro %}

{#- Sums of integers, so that the order of adding cannot show.

    Reads: occurrences, wanted, weights, wholes.
    Makes: itemset, squares, products.
    A row is one itemset. -#}
{% macro sums(occurrences, wanted, weights, wholes) %}
SELECT
    itemset, {{ m.real("sum(" ~ m.big("held") ~ " * held)") }} AS squares,
    {{ m.real("sum(" ~ m.big("held") ~ " * whole)") }} AS products
FROM (
    SELECT itemset, pair, customer, CAST(sum(weight) AS BIGINT) AS held
    FROM {{ occurrences }}
    JOIN {{ weights }} USING (basket)
    JOIN (SELECT id, {{ d.int_div("itemset", 2) }} AS itemset FROM {{ wanted }}) AS wanted USING (id)
    GROUP BY itemset, pair, customer
) AS by_customer
JOIN {{ wholes }} USING (pair, customer)
GROUP BY itemset
{% endmacro %}

{#- It is never under 1, so `customer` cannot make a change look surer. -#}
{% macro alike(sums, wholes, counted) %}
SELECT
    itemset,
    greatest(1, coalesce((squares - 2 * usual * products + usual * usual * all_squares) / nullif(
        (in_after * (1 - 2 * usual) + n_after * usual * usual) * n_before * n_before
        + (in_before * (1 - 2 * usual) + n_before * usual * usual) * n_after * n_after, 0
    ), 1)) AS alike
FROM (SELECT *, {{ m.real("in_before + in_after") }} / (n_before + n_after) AS usual FROM {{ counted }}) AS counted
JOIN {{ sums }} USING (itemset)
JOIN (
    SELECT pair, {{ m.real("sum(" ~ m.big("whole") ~ " * whole)") }} AS all_squares FROM {{ wholes }} GROUP BY pair
) AS pairs USING (pair)
{% endmacro %}

{#- What the buyers of an item buy in its place, under its nearest parent. -#}
{% import "related/scores.sql" as scores %}

{#- Reads: holdings, parents.
    Makes: code, purchases, value, parent, shopper, kinds, all_purchases.
    A row is one item of one `shopper`, who is a customer under one parent.
    They bought `kinds` different items of it. -#}
{% macro shelves(holdings, parents, has_values) %}
WITH shoppers AS (
    SELECT
        {{ d.any_id() }} AS shopper, customer, parent, count(*) AS kinds,
        CAST(sum(purchases) AS BIGINT) AS all_purchases
    FROM {{ holdings }} JOIN {{ parents }} USING (code)
    GROUP BY customer, parent
)
SELECT code, purchases, {{ "value, " if has_values else "" }}parent, shopper, kinds, all_purchases
FROM {{ holdings }}
JOIN {{ parents }} USING (code)
JOIN shoppers USING (customer, parent)
{% endmacro %}

{#- How many times one of a shopper's items meets another. -#}
{% macro work(shelves) %}
SELECT coalesce(sum(kinds - 1), 0) AS meetings FROM {{ shelves }}
{% endmacro %}

{#- Each purchase of an item is spread over what else its buyer bought under the parent, by how often they bought it.
    A loyal buyer seldom switches, and so counts for less. `score` is the other's share of the item's switches.

    Reads: shelves.
    Makes: code, rank, other, customers, score.
    A row is one of an item's best alternatives. -#}
{% macro best(shelves, top, part) %}
WITH met AS (
    SELECT
        x.code, y.code AS other, count(*) AS customers,
        sum(CAST(ceil({{ m.real("x.purchases") }} * y.purchases * {{ m.UNIT }} / x.all_purchases) AS BIGINT))
            AS switches
    FROM {{ shelves }} AS x
    JOIN {{ shelves }} AS y ON y.shopper = x.shopper AND y.code <> x.code
    WHERE x.kinds > 1 {{ m.and_in_part("x.code", part) }}
    GROUP BY x.code, y.code
),
scored AS (
    SELECT
        code, other, customers,
        {{ m.real("switches") }} / {{ m.real("sum(switches) OVER (PARTITION BY code)") }} AS score
    FROM met
)
SELECT code, CAST(rank AS INTEGER) AS rank, other, customers, score
FROM {{ scores.best("scored", "code", top) }} AS best
{% endmacro %}

{% macro empty() %}
SELECT 0 AS code, 0 AS rank, 0 AS other, CAST(0 AS BIGINT) AS customers, {{ m.real(0) }} AS score WHERE false
{% endmacro %}

{#- Small questions about the recommender's tables. -#}

{#- Runs of `size` customers within a cluster. -#}
{% macro batches(size, members) %}
SELECT cluster, min(seat) AS first, max(seat) AS last
FROM (
    SELECT cluster, seat, {{ d.int_div("(seat - min(seat) OVER (PARTITION BY cluster))", size) }} AS batch
    FROM {{ members }}
) AS numbered
GROUP BY cluster, batch
ORDER BY cluster ASC, batch ASC
{% endmacro %}

{#- Of `top` picks for each customer seen on both sides, the share bought in the held-out rows. -#}
{% macro precision(picks, popular, later, top) %}
SELECT
    customers
{% for name, table in {"precision": picks, "popularity_precision": popular}.items() %}
    , (SELECT {{ m.real("count(*)") }} FROM {{ table }} JOIN {{ later }} USING (person, product))
        / nullif({{ top }} * customers, 0) AS {{ name }}
{% endfor %}
FROM (SELECT count(DISTINCT person) AS customers FROM {{ later }}) AS counted
{% endmacro %}

{#- The share of a customer's first held-out visit that their list holds, averaged over the customers. -#}
{% macro recall(picks, sellers, later, top) %}
SELECT
    count(*) AS customers
{% for name in ("recall", "popularity_recall") %}
    , {{ m.real("sum(" ~ m.billionths(name) ~ ")") }} / nullif(count(*), 0) / 1e9 AS {{ name }}
{% endfor %}
FROM (
    SELECT
        {{ m.real("count(rank)") }} / count(*) AS recall,
        {{ m.real("count(is_best)") }} / count(*) AS popularity_recall
    FROM {{ later }}
    LEFT JOIN {{ picks }} USING (person, product)
    LEFT JOIN (SELECT product, true AS is_best FROM {{ sellers }} WHERE all_time <= {{ top }}) AS best USING (product)
    GROUP BY person
) AS customers
{% endmacro %}

{% macro listed(lists) %}
SELECT count(DISTINCT product) AS products FROM {{ lists }}
{% endmacro %}

{% macro no_pairs() %}
SELECT 0 AS left_id, 0 AS right_id, 0 AS count WHERE false
{% endmacro %}

{#- Each pick's reason is the purchase that speaks most for it, if its buyers really are likelier to buy it.

    Reads: affinities, features, ranked, picks, weighted, people, products.
    Makes: the result table `recommendations`.
    A row is one product for one customer. -#}
{% macro percent(share) -%}
CASE WHEN {{ share }} < 0.01 THEN 'under 1%' ELSE format('{:.0f}%', 100 * {{ share }}) END
{%- endmacro %}
{% set overall %}buyers / {{ total }}e0{% endset %}
WITH telling AS (
    SELECT affinities.feature, product, affinity, source.name, CAST(together AS DOUBLE) / source.buyers AS share
    FROM {{ affinities }} AS affinities
    JOIN {{ features }} AS source USING (feature)
    JOIN {{ ranked }} AS ranked USING (product)
    WHERE affinity > 100 AND together >= 3
        AND CAST(together AS DOUBLE) / source.buyers > 1.2 * ranked.buyers / {{ total }}e0
),
reasons AS (
    SELECT person, product, arg_max({'name': telling.name, 'share': share}, (affinity, -feature)) AS why
    FROM {{ picks }}
    JOIN {{ weighted }} USING (person)
    JOIN telling USING (feature, product)
    GROUP BY person, product
)
SELECT
    customer, CAST(row_number() OVER (PARTITION BY person ORDER BY score DESC, product ASC) AS INTEGER) AS rank, item,
    label, score,
    CASE
        WHEN why IS NOT NULL THEN concat(
            'bought ', why.name, ': ', {{ percent("why.share") }}, ' of its buyers also buy this, against ',
            {{ percent(overall) }}, ' of all customers'
        )
        WHEN in_cluster > buyers / {{ total }}e0
            THEN concat('bought by ', {{ percent("in_cluster") }}, ' of customers who shop alike')
        ELSE concat('bought by ', {{ percent(overall) }}, ' of all customers')
    END AS reason
FROM {{ picks }}
JOIN {{ people }} USING (person)
JOIN {{ products }} USING (product)
JOIN {{ ranked }} USING (product)
LEFT JOIN reasons USING (person, product)

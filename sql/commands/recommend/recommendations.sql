{#- Each pick's reason is the purchase that speaks most for it, if its buyers really are likelier to buy it.

    Reads: affinities, features, ranked, picks, weighted, people, products.
    Makes: the result table `recommendations`.
    A row is one product for one customer. -#}
{% set overall %}{{ m.real("buyers") }} / {{ total }}{% endset %}
WITH telling AS {{ d.MATERIALIZED }}(
    SELECT feature, product, affinity, {{ m.real("together") }} / source.buyers AS share
    FROM {{ affinities }} AS affinities
    JOIN {{ features }} AS source USING (feature)
    JOIN {{ ranked }} AS ranked USING (product)
    WHERE affinity > 100 AND together >= 3
        AND {{ m.real("together") }} / source.buyers > 1.2e0 * {{ m.real("ranked.buyers") }} / {{ total }}
        AND product IN (SELECT product FROM {{ picks }})
),
best AS (
    -- One number orders by affinity, and then by the lowest feature.
    SELECT picks.person, picks.product, min(telling.feature - CAST(affinity AS BIGINT) * {{ 2 ** 32 }}) AS both_keys
    FROM {{ picks }} AS picks
    JOIN {{ weighted }} AS weighted ON weighted.person = picks.person
    JOIN telling ON {{ d.same_pair("telling.product", "telling.feature", "picks.product", "weighted.feature") }}
    GROUP BY picks.person, picks.product
),
why AS (
    SELECT person, best.product, name AS bought, telling.share
    FROM best
    JOIN telling ON telling.product = best.product AND telling.feature = (both_keys & {{ 2 ** 32 - 1 }})
    JOIN {{ features }} AS features ON features.feature = telling.feature
)
SELECT
    customer, CAST(row_number() OVER (PARTITION BY person ORDER BY score DESC, product ASC) AS INTEGER) AS rank, item,
    label, score,
    CASE
        WHEN bought IS NOT NULL THEN concat(
            'bought ', bought, ': ', {{ m.in_percent("share") }}, ' of its buyers also buy this, against ',
            {{ m.in_percent(overall) }}, ' of all customers'
        )
        WHEN in_cluster > {{ overall }}
            THEN concat('bought by ', {{ m.in_percent("in_cluster") }}, ' of customers who shop alike')
        ELSE concat('bought by ', {{ m.in_percent(overall) }}, ' of all customers')
    END AS reason
FROM {{ picks }}
JOIN {{ people }} USING (person)
JOIN {{ products }} USING (product)
JOIN {{ ranked }} USING (product)
LEFT JOIN why USING (person, product)

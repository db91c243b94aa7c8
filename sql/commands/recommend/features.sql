{#- Each feature's buyers, its rank within its level, and its share of all customers' spending. A product's
    feature has the product's own number.

    Reads: holdings, lineage.
    Makes: feature, level, name, buyers, place, share.
    A row is one feature. -#}
SELECT
    feature, level, name, buyers,
    row_number() OVER (PARTITION BY level ORDER BY buyers DESC, feature ASC) AS place,
    coalesce({{ m.real("spend") }} / {{ m.real("nullif(sum(spend) OVER (PARTITION BY level), 0)") }}, 0) AS share
FROM (SELECT feature, count(*) AS buyers, sum(spend) AS spend FROM {{ holdings }} GROUP BY feature) AS totals
JOIN (SELECT DISTINCT feature, level, name FROM {{ lineage }}) AS names USING (feature)

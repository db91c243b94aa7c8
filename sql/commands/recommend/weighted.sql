{#- Each customer's features that the miner knows. `weight` makes a sum over one level's features a mean,
    which a short history cannot push far.

    Reads: holdings, members, codes.
    Makes: person, seat, feature, weight.
    A row is a customer and a feature. -#}
SELECT
    person, seat, feature,
    CAST(
        1e6 * CASE WHEN level = 0 THEN {{ weights.products }} ELSE {{ weights.parents }} END
            / (count(*) OVER (PARTITION BY person, level) + 10) AS BIGINT
    ) AS weight
FROM {{ holdings }}
JOIN {{ members }} USING (person)
WHERE feature IN (SELECT item FROM {{ codes }})
ORDER BY seat ASC

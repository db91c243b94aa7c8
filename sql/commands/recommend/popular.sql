{#- The most bought products that each customer never bought, up to `top` with any picks already made.

    Reads: people, purchases, picks, ranked.
    Makes: person, product, in_cluster, score.
    A row is one product for one customer. -#}
WITH wanting AS (
    SELECT person, {{ top }} - coalesce(picked, 0) AS missing, coalesce(bought, 0) + {{ top }} AS depth, lowest
    FROM {{ people }}
    LEFT JOIN (SELECT person, count(*) AS bought FROM {{ purchases }} GROUP BY person) AS bought USING (person)
    LEFT JOIN (
        SELECT person, count(*) AS picked, min(score) AS lowest FROM {{ picks }} AS picks GROUP BY person
    ) AS picked USING (person)
    WHERE coalesce(picked, 0) < {{ top }}
)
SELECT person, product, CAST(NULL AS DOUBLE) AS in_cluster, least(lowest, 0) + ln(buyers / {{ total }}e0) - 1 AS score
FROM (SELECT *, unnest(range(1, least(depth, {{ ranked.rows }}) + 1)) AS place FROM wanting) AS places
JOIN {{ ranked }} USING (place)
ANTI JOIN {{ purchases }} USING (person, product)
ANTI JOIN {{ picks }} AS picks USING (person, product)
QUALIFY row_number() OVER (PARTITION BY person ORDER BY place ASC) <= missing

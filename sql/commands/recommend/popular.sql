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
),
lacked AS (
    SELECT *, row_number() OVER (PARTITION BY person ORDER BY place ASC) AS turn
    FROM (SELECT *, {{ d.each_number(1, "least(depth, " ~ ranked.rows ~ ")") }} AS place FROM wanting) AS places
    JOIN {{ ranked }} AS ranked USING (place)
    WHERE true
{% for table in (purchases, picks) %}
        AND NOT EXISTS (
            SELECT 1 FROM {{ table }} AS had WHERE had.person = places.person AND had.product = ranked.product
        )
{% endfor %}
)
SELECT
    person, product, {{ m.real("NULL") }} AS in_cluster,
    least(lowest, 0) + ln({{ m.real("buyers") }} / {{ total }}) - 1 AS score
FROM lacked
WHERE turn <= missing

{#- Count: the extensions that enough customers support.

    Reads: extended, level.
    Makes: id, prefix, step, steps, count.
    A row is one frequent sequence. -#}
SELECT
    CAST(row_number() OVER (ORDER BY prefix ASC, step ASC) + {{ offset }} AS INTEGER) AS id,
    prefix, step, {{ m.with_last("steps", "step") }} AS steps, counted.count
FROM (
    SELECT prefix, step, {{ "count(*)" if is_distinct else "count(DISTINCT customer)" }} AS count
    FROM {{ extended }} AS extended
    GROUP BY prefix, step
    HAVING {{ "count(*)" if is_distinct else "count(DISTINCT customer)" }} >= {{ min_count }}
) AS counted
JOIN (SELECT id AS prefix, steps FROM {{ level }}) AS shorter USING (prefix)

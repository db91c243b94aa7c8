{#- Reads: events.
    Makes: id, steps, count.
    A row is one frequent item, as a sequence. -#}
SELECT code AS id, {{ d.list("2 * code") }} AS steps, count(DISTINCT customer) AS count
FROM {{ events }}
GROUP BY code
HAVING count(DISTINCT customer) >= {{ min_count }}

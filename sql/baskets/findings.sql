{#- The run's totals, and what deserves a warning or an error. -#}
SELECT
    coalesce(sum(rows), 0) AS rows,
    coalesce(sum(skipped), 0) AS skipped,
    coalesce(sum(total), 0) AS baskets,
    coalesce(min(total) FILTER (WHERE total > 0), 0) AS smallest,
    (SELECT count(item) FROM {{ counts }}) AS items,
    (SELECT coalesce(sum(rows), 0) FROM {{ counts }}) AS entries,
    (SELECT sum(rows) FROM {{ counts }} WHERE item IS NULL) AS null_items,
    (
        SELECT min(CAST(item AS VARCHAR))
        FROM (SELECT item FROM {{ counts }} GROUP BY item HAVING min(kind) <> max(last_kind)) AS mixed
    ) AS ambiguous,
{% if is_text %}
    (
        SELECT min([first, last], 3) FROM (
            SELECT min(item) AS first, max(item) AS last FROM {{ counts }} GROUP BY lower(item) HAVING min(item) <> max(item)
        ) AS alike
    ) AS differ_in_case
{% else %}
    NULL AS differ_in_case
{% endif %}
FROM {{ segments }}

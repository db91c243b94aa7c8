{#- The run's totals, and what deserves a warning or an error. -#}
SELECT totals.*, counted.*, mixed.*
FROM (
    SELECT
        coalesce(sum(rows), 0) AS rows, coalesce(sum(skipped), 0) AS skipped, coalesce(sum(total), 0) AS baskets,
        coalesce(min(total) FILTER (WHERE total > 0), 0) AS smallest
    FROM {{ segments }}
) AS totals
CROSS JOIN (
    SELECT
        count(item) AS items, coalesce(sum(rows), 0) AS entries, sum(rows) FILTER (WHERE item IS NULL) AS null_items,
        min(item_text) FILTER (
            WHERE left(item_text, 2) IN ({{ ["['", '["', "{'", '{"'] | map("literal") | joined }})
        ) AS like_a_list
    FROM {{ counts }}
) AS counted
CROSS JOIN (
    SELECT min({{ d.text("item") }}) AS ambiguous
    FROM (SELECT item FROM {{ counts }} GROUP BY item HAVING min(kind) <> max(last_kind)) AS both_kinds
) AS mixed

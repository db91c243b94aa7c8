SELECT
    count(*) AS rows,
    count(*) - count(customer) AS skipped,
    count(*) FILTER (WHERE customer IS NOT NULL AND item IS NULL) AS null_items
FROM {{ rows }} AS rows

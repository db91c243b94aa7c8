{#- The baskets with only these codes. -#}
SELECT * FROM (
    SELECT baskets.* REPLACE (list_filter(codes, lambda code: is_kept[code]) AS codes)
    FROM {{ baskets }} AS baskets, (SELECT list(code IN (SELECT code FROM {{ codes }}) ORDER BY code) AS is_kept FROM {{ items }}) AS lookup
) AS narrowed
WHERE len(codes) > 0

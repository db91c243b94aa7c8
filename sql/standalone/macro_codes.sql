{#- The frequent items, rarest first. An ENUM is ordered by its text, as in `mine`. -#}
SELECT
    CAST(row_number() OVER (ORDER BY count, item) AS INTEGER) AS code,
    CAST(row_number() OVER (ORDER BY CASE WHEN typeof(item) LIKE 'ENUM%' THEN CAST(item AS VARCHAR) END, item) AS INTEGER) AS item_id,
    segment, item, count
FROM {{ thresholds }}
LEFT JOIN {{ counts }} ON item IS NOT NULL AND count >= needed
WHERE needed > 0 AND count IS NOT NULL

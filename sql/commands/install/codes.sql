{#- The frequent items, rarest first. -#}
SELECT
    CAST(row_number() OVER (ORDER BY count ASC, item ASC) AS INTEGER) AS code,
    CAST(row_number() OVER (ORDER BY {{ d.by_value("item") }} ASC) AS INTEGER) AS item_id,
    segment, item, count
FROM {{ thresholds }}
LEFT JOIN {{ counts }} ON item IS NOT NULL AND count >= needed
WHERE needed > 0 AND count IS NOT NULL

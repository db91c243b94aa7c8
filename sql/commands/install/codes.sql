{#- The frequent items, rarest first. A share is compared with count / N as a DOUBLE. Both are correctly rounded, so
    a count that falls exactly on the share does reach it. -#}
SELECT
    CAST(row_number() OVER (ORDER BY segment ASC, count ASC, item ASC) AS INTEGER) AS code,
    CAST(dense_rank() OVER (ORDER BY {{ d.by_value("item") }} ASC) AS INTEGER) AS item_id,
    segment, {{ m.leading("segment", layout.segments) }}item, count, needed
FROM (
    SELECT *, greatest(
        fewest,
        CAST(floor(support * total) AS BIGINT) + CASE WHEN floor(support * total) / total >= support THEN 0 ELSE 1 END
    ) AS needed
    FROM {{ thresholds }}
    LEFT JOIN {{ counts }} ON item IS NOT NULL
    WHERE fewest > 0
) AS judged
WHERE count >= needed

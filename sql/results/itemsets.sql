{% import "results/decoding.sql" as decode %}
SELECT
    {{ m.segment_columns(layout) }}{{ decode.looked_up("item", decode.ids("codes", items), names) }} AS items,
    CAST(len(codes) AS INTEGER) AS length,
    count,
    count / total AS support
FROM {{ itemsets }} AS itemsets
JOIN {{ segments }} AS segments ON segments.segment = itemsets.segment

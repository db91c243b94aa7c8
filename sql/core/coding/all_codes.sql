{#- Every item with a number, so that a basket's size can count the rare ones too. Theirs are below 0.

    Reads: counts, codes.
    Makes: segment, segment_n, item, code.
    A row is one item of one segment. -#}
SELECT
    counts.segment, {{ m.leading("segment", layout.segments, "counts") }}counts.item,
    coalesce(codes.code, -CAST({{ d.row_id("counts.segment, counts.item") }} AS INTEGER)) AS code
FROM {{ counts }} AS counts
LEFT JOIN {{ codes }} AS codes ON codes.segment = counts.segment AND codes.item = counts.item
WHERE counts.item IS NOT NULL

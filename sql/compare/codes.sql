{#- Codes for the rules' items in both periods, however rare they are in one.

    Reads: rules, segments, names, counts.
    Makes: code, item_id, segment, segment_n, item, total, lowest, needed_as_head.
    A row is one item in one period of one segment. -#}
SELECT
    CAST(row_number() OVER (ORDER BY segment ASC, count ASC, item_id ASC) AS INTEGER) AS code,
    item_id, segment, {{ m.leading("segment", layout.segments, "segments") }}item, segments.total, 1 AS lowest,
    1 AS needed_as_head
FROM (SELECT DISTINCT pair, unnest(whole) AS item_id FROM {{ rules }}) AS used
JOIN {{ segments }} AS segments USING (pair)
JOIN {{ names }} USING (item_id)
JOIN {{ counts }} USING (segment, item)

{#- The items that reach their segment's bar; with `commonest`, only that many heads and that many others. -#}
SELECT items.* EXCLUDE (count, rows, pairs, longest, powers, place) REPLACE (bar AS lowest, CASE WHEN min_count IS NOT NULL THEN bar END AS min_count)
FROM (SELECT *, row_number() OVER (PARTITION BY segment, min_count IS NULL ORDER BY count DESC, code) AS place FROM {{ items }}) AS items
JOIN {{ bars }} USING (segment)
WHERE count >= bar{{ " AND place <= {}".fill(commonest) if commonest else "" }}

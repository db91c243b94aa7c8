{#- The items that reach their segment's bar; with `commonest`, only that many heads and that many others.

    Reads: items, bars.
    Makes: code, item_id, segment, total, lowest, needed_as_head, may_be_left, may_be_right, is_sought, groups,
    ancestors.
    A row is one item of one segment. -#}
SELECT 
    code, item_id, segment, total, bar AS lowest, CASE WHEN min_count IS NOT NULL THEN bar END AS needed_as_head,
    may_be_left, may_be_right, is_sought{{ ", groups, ancestors" if bans.groups or bans.ancestors else "" }}
FROM (
    SELECT *, row_number() OVER (PARTITION BY segment, min_count IS NULL ORDER BY count DESC, code ASC) AS place
    FROM {{ items }}
) AS items
JOIN {{ bars }} USING (segment)
WHERE count >= bar{% if commonest %} AND place <= {{ commonest }}{% endif +%}

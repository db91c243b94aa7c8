{#- Lines of words. A word's time is its visit, where the file marks visits or lists hold lists, and otherwise its
    place. -#}
SELECT *, {{ "coalesce(" ~ d.at("visit", "place") ~ ", place)" if has_visits else "place" }} AS time
FROM (
    SELECT *{{ ", " ~ d.each("bought") ~ " AS item" if is_nested else "" }}
    FROM (SELECT *, {{ d.each_placed("listed", "bought" if is_nested else "item") }} FROM {{ rows }} AS rows) AS placed
    WHERE place > 0
) AS words
{% if labels %}
LEFT JOIN (SELECT item, max(label) AS label FROM {{ labels }} GROUP BY item) AS labels USING (item)
{% endif %}

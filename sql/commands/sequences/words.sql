{#- Lines of words. A word's time is its visit, where the file marks visits or lists hold lists, and otherwise its
    place. -#}
SELECT *, {{ "coalesce(visit[place], place)" if has_visits else "place" }} AS time
FROM (
{% if is_nested %}
    SELECT *, unnest(bought) AS item
    FROM (SELECT *, unnest(listed) AS bought, generate_subscripts(listed, 1) AS place FROM {{ rows }} AS rows) AS visits
{% else %}
    SELECT *, unnest(listed) AS item, generate_subscripts(listed, 1) AS place FROM {{ rows }} AS rows
{% endif %}
) AS words
{% if labels %}
LEFT JOIN (SELECT item, max(label) AS label FROM {{ labels }} GROUP BY item) AS labels USING (item)
{% endif %}

{#- The items that rows give by themselves, one to a row.

    key_1  listed          key_1  item
    7      'tea, jam'  ->  7      tea
                           7      jam -#}
{% if split %}
SELECT * FROM (
    SELECT *, trim(piece) AS item
    FROM (SELECT *, {{ d.each(d.split(d.text("listed"), split | literal)) }} AS piece FROM {{ rows }} AS rows) AS pieces
) AS trimmed
WHERE item <> ''
{% elif labels is defined and labels %}
SELECT *
FROM (SELECT *, {{ d.each("listed") }} AS item FROM {{ rows }} AS rows) AS pieces
LEFT JOIN (SELECT item, max(label) AS label FROM {{ labels }} GROUP BY item) AS labels USING (item)
{% else %}
SELECT *, {{ m.plain("piece", element) }} AS item
FROM (SELECT *, {{ d.each("listed") }} AS piece FROM {{ rows }} AS rows) AS pieces
{% endif %}

{#- The items that rows give by themselves, one to a row.

    key_1  item            key_1  item
    7      'tea, jam'  ->  7      tea
                           7      jam -#}
{% if split %}
SELECT * FROM (
    SELECT * REPLACE (trim(unnest(string_split(CAST(item AS VARCHAR), {{ split | literal }}))) AS item) FROM {{ rows }}
) AS pieces
WHERE item <> ''
{% else %}
SELECT * REPLACE ({{ m.plain("item", element) }} AS item)
FROM (SELECT * REPLACE (unnest(item) AS item) FROM {{ rows }}) AS elements
{% endif %}

{#- How the items in some rows' lists print: by label, with the id where a label is shared. -#}
SELECT CAST(item AS VARCHAR) AS item, name
FROM (
    SELECT item, {{ m.printed_name() }} AS name
    FROM (SELECT DISTINCT item, label FROM {{ items }}) AS labels
) AS names
{% set list = column.name | identifier %}
WHERE item IN (
    SELECT unnest({% if column.element.element %}flatten({{ list }}){% else %}{{ list }}{% endif %})
    FROM {{ rows }} AS rows
)

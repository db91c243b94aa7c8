{#- How the items in some rows' lists print: by label, with the id where a label is shared. -#}
SELECT CAST(item AS VARCHAR) AS item, name
FROM (
    SELECT item, {{ m.printed_name() }} AS name
    FROM (SELECT DISTINCT item, label FROM {{ items }}) AS labels
) AS names
WHERE item IN (SELECT unnest({{ "flatten({})".fill(column.name | identifier) if column.element.element else column.name | identifier }}) FROM {{ rows }} AS rows)

{#- A table of minimum supports. All but a DOUBLE is read as text, so that a FLOAT's 0.05 stays 0.05. -#}
SELECT DISTINCT
    {{ d.text(item.name | identifier) }} AS item,
    {{ support.name | identifier if support.type.upper().startswith("DOUBLE") else d.text(support.name | identifier) }} AS support
FROM {{ relation }}

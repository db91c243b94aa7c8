{#- A table of minimum supports. All but a DOUBLE is read as text, so that a FLOAT's 0.05 stays 0.05. -#}
SELECT DISTINCT
    CAST({{ item.name | identifier }} AS VARCHAR) AS item,
    CAST({{ support.name | identifier }} AS {{ "DOUBLE" if support.type == "DOUBLE" else "VARCHAR" }}) AS support
FROM {{ relation }}

{#- A text that no way of writing numbers explains. -#}
SELECT {{ value }} AS written FROM {{ relation }} WHERE translate({{ d.text(value) }}, '0123456789.,+- ', '') <> '' LIMIT 1

{#- Whether the first cell that holds anything spells a list. -#}
{% import "baskets/list_syntax.sql" as syntax %}
SELECT {{ syntax.is_list(column) }} AS is_list FROM {{ rows }} AS rows WHERE {{ column }} <> '' LIMIT 1

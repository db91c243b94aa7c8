{#- For each column of a one-hot table, the rows in which it says yes. -#}
{% import "baskets/onehot_words.sql" as words %}
SELECT
    count(*) AS rows
{% for cell in cells %}
    , count(CASE WHEN {{ words.is_held("cell_{}".fill(cell.place), cell.column) }} THEN 1 END) AS cell_{{ cell.place }}
{% endfor %}
FROM {{ rows }} AS rows

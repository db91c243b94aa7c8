{#- Whether a one-hot column is unclear in just one row, in which nothing says yes or no: a row of units. -#}
{% import "baskets/onehot_words.sql" as words %}
SELECT count(*) FILTER (WHERE is_unclear) = 1 AND count(*) FILTER (WHERE is_unclear AND NOT has_answer) = 1 AS is_alone
FROM (
    SELECT
        {{ words.is_unclear("cell_{}".fill(place)) }} AS is_unclear,
        coalesce(false
        {% for cell in cells[:100] %}
            {% set value = "cell_{}".fill(cell.place) %}
            OR ({{ words.word(value) }} <> '' AND NOT ({{ words.is_unclear(value) }}))
        {% endfor %}
        , false) AS has_answer
    FROM {{ rows }} AS rows
) AS judged

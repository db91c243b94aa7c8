{#- For each text column of a one-hot table, a value that says neither yes nor no. -#}
{% import "baskets/onehot_words.sql" as words %}
SELECT
{% for place in places %}
    {% set value = "cell_{}".fill(place) %}
    min(CASE WHEN {{ words.is_unclear(value) }} THEN {{ d.text(value) }} END) AS {{ value }}{{ "" if loop.last else "," }}
{% endfor %}
FROM {{ rows }} AS rows

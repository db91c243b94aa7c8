{#- Small questions about the sample. -#}
{% import "advice/cells.sql" as cell %}

{#- Whether a source is worth a sample: it has enough rows, or its key goes back to its first value and never to
    another. -#}
{% macro glance(relation, key, enough) %}
SELECT
    count(*) >= {{ enough }} AS has_enough,
    coalesce(bool_and(value = least) FILTER (WHERE value < before), false) AS starts_again
FROM (
    SELECT value, lag(value) OVER (ORDER BY line ASC) AS before, min(value) OVER () AS least
    FROM (
        SELECT {{ d.any_id() }} AS line, {{ cell.in_order(d.text("value")) }} AS value
        FROM (SELECT {{ key | identifier }} AS value FROM {{ relation }} LIMIT {{ enough }}) AS head
    ) AS numbered
) AS compared
{% endmacro %}

{#- How often a column rises when it changes, and how often it is 1 or one more than before, as a line's number is. -#}
{% macro steps(sample, places) %}
SELECT
    place,
    avg(CASE WHEN value <> before THEN
        CAST({{ cell.in_order("value") }} > {{ cell.in_order("before") }} AS INTEGER)
    END) AS rising,
    avg(CASE WHEN value <> '1' THEN CAST({{ cell.number("value") }} = {{ cell.number("before") }} + 1 AS INTEGER) END)
        AS counting
FROM (
    SELECT *, lag(value) OVER (PARTITION BY place ORDER BY line ASC) AS before
    FROM (
        SELECT line, {{ d.each_placed(d.list(places | each("cell_{}") | joined), "value") }} FROM {{ sample }}
    ) AS cells
    WHERE value IS NOT NULL
) AS compared
GROUP BY place
{% endmacro %}

{#- For each of several scopes, such as the day: the share of a column's values, from its first up to the scope's last,
    that a scope holds. It is 1 for numbers that start again in each. -#}
{% macro fullness(sample, number, scopes) %}
{% set values %}{% for one in scopes %}{{ cell.together(one) }}{{ "" if loop.last else ", " }}{% endfor %}{% endset %}
SELECT place, avg(fullness) AS fullness
FROM (
    SELECT place, count(DISTINCT step) * 1.0 / max(step) AS fullness
    FROM (
        SELECT step, {{ d.each_placed(d.list(values), "scope") }}
        FROM (
            SELECT *, dense_rank() OVER (ORDER BY {{ cell.in_order("cell_" ~ number) }} ASC) AS step
            FROM {{ sample }}
            WHERE cell_{{ number }} IS NOT NULL
        ) AS ranked
    ) AS scoped
    WHERE scope IS NOT NULL
    GROUP BY place, scope
) AS scopes
GROUP BY place
{% endmacro %}

{#- Where one item was bought in two quantities, how often each amount follows the quantity more nearly than it stays
    the same. A line's total does, and a unit price does not. -#}
{% macro scaling(sample, item, quantity, amounts) %}
SELECT
    count(*) AS pairs
{% for n in amounts %}
    , avg(CASE WHEN amount_{{ n }} > 0 AND other_{{ n }} > 0 THEN CAST(
        abs(ln(amount_{{ n }} / other_{{ n }} * other_quantity / quantity)) < abs(ln(amount_{{ n }} / other_{{ n }}))
    AS INTEGER) END) AS cell_{{ n }}
{% endfor %}
FROM (
    SELECT
        *,
        lag(quantity) OVER same_item AS other_quantity
    {% for n in amounts %}
        , lag(amount_{{ n }}) OVER same_item AS other_{{ n }}
    {% endfor %}
    FROM (
        SELECT
            line, cell_{{ item }} AS item, {{ cell.number("cell_" ~ quantity) }} AS quantity
        {% for n in amounts %}
            , {{ cell.number("cell_" ~ n) }} AS amount_{{ n }}
        {% endfor %}
        FROM {{ sample }}
    ) AS numbers
    WHERE quantity > 0
    WINDOW same_item AS (PARTITION BY item ORDER BY {{ cell.SHUFFLED }})
) AS paired
WHERE quantity <> other_quantity
{% endmacro %}

{#- A column's different cells, cut at a separator: how many pieces they give, and how many of those differ. -#}
{% macro pieces(sample, place, separator) %}
SELECT count(*) AS pieces, count(DISTINCT trim(piece)) AS different
FROM (
    SELECT {{ d.each(d.split("value", separator | literal)) }} AS piece
    FROM (SELECT DISTINCT cell_{{ place }} AS value FROM {{ sample }}) AS cells
) AS cut
{% endmacro %}

{#- The words for "nothing" among a column's values. -#}
{% macro placeholders(sample, place) %}
SELECT DISTINCT cell_{{ place }} AS word FROM {{ sample }} WHERE {{ cell.is_placeholder("cell_" ~ place) }}
{% endmacro %}

{#- The records in a column of lists, one to a row; and the option that picks one field of them. -#}
{% macro records(relation, name) %}
SELECT element.* FROM (SELECT {{ d.each(name | identifier) }} AS element FROM {{ relation }}) AS elements
{% endmacro %}

{% macro field_of_each(list, field) %}{{ d.transform(list, "element." ~ field) }}{% endmacro %}

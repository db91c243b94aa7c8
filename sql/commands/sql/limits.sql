{#- The limits of one statement. Each is checked before the next step can read the rows. -#}

{% macro _unless(is_over, cause) -%}
CASE WHEN {{ is_over }} THEN {{ d.fail(cause | literal) }} ELSE true END
{%- endmacro %}

{% macro baskets(baskets, options) %}
{% set is_over %}max({{ d.len("codes") }}) > {{ options.max_basket_size }}{% endset %}
{% set cause = "a basket has more than max_basket_size (" ~ options.max_basket_size ~ ") frequent items" %}
SELECT * FROM {{ baskets }} WHERE (SELECT {{ _unless(is_over, cause) }} FROM {{ baskets }})
{% endmacro %}

{% macro first_rows(rows, most) %}
SELECT * FROM {{ rows }} AS rows LIMIT {{ most + 1 }}
{% endmacro %}

{#- The rows, unless the counted tables and the itemsets that are sure to follow come to too many. -#}
{% macro checked(rows, counted, most, cause, sure=none) %}
SELECT * FROM {{ rows }}
WHERE (
    SELECT {{ _unless("sum(amount) > " ~ most, cause) }}
    FROM (
        SELECT 0 AS amount
{% for table in counted %}
        UNION ALL SELECT count(*) FROM {{ table }}
{% endfor %}
{% if sure %}
        UNION ALL SELECT itemsets FROM {{ sure | indented | indented }} AS sure
{% endif %}
    ) AS amounts
)
{% endmacro %}

{#- The itemsets of occurrences.sql, as levels/sure_itemsets.sql reads them. -#}
{% macro as_level(level, shorter, k) %}
SELECT own.segment, above.codes AS prefix, own.count, above.count AS prefix_count, own.min_count
FROM (SELECT DISTINCT segment, codes, count, min_count FROM {{ level }}) AS own
JOIN (SELECT DISTINCT codes, count FROM {{ shorter }}) AS above ON above.codes = {{ d.first("own.codes", k - 1) }}
{% endmacro %}

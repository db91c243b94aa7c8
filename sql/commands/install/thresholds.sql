{#- The macro's arguments, checked. -#}
{% macro share(argument) -%}
{% set text %}trim(CAST({{ argument }} AS VARCHAR)){% endset %}
CASE
            WHEN {{ text }} LIKE '%/%'
                THEN TRY_CAST(split_part({{ text }}, '/', 1) AS DOUBLE)
                    / TRY_CAST(split_part({{ text }}, '/', 2) AS DOUBLE)
            ELSE TRY_CAST(regexp_replace({{ text }}, ' *%$', 'e-2') AS DOUBLE)
        END
{%- endmacro %}
{% macro refuse_unless_whole(name) -%}
WHEN NOT regexp_full_match(CAST({{ name }} AS VARCHAR), '[1-9]\d{0,17}')
            THEN error(concat('{{ name }} must be a whole number of at least 1, not ', {{ name }}))
{%- endmacro %}
{% set given_support -%}
coalesce(CAST(min_support AS VARCHAR), CASE WHEN min_count IS NULL THEN '0.01' ELSE '1e-300' END)
{%- endset %}
basketsql_thresholds AS (
WITH shares AS (
    SELECT
        {{ share(given_support) }} AS support,
        {{ share("min_confidence") if has_rules else "0" }} AS confidence
)
SELECT
    CASE
        WHEN NOT coalesce(support > 0 AND support <= 1, false) THEN error(concat(
            'min_support is a share above 0 and at most 1, such as 0.05 or ''5%'', not ', min_support,
            '; for a number of baskets use min_count'
        ))
{% if has_rules %}
        WHEN NOT coalesce(confidence BETWEEN 0 AND 1, false)
            THEN error(concat('min_confidence is a share from 0 to 1, not ', min_confidence))
{% endif %}
        {{ refuse_unless_whole("min_count") }}
        {{ refuse_unless_whole("max_length") }}
        ELSE coalesce(
            TRY_CAST(min_count AS BIGINT), CASE WHEN min_support IS NULL THEN 2 ELSE {{ 2 if has_segments else 1 }} END
        )
    END AS fewest,
    support, confidence, coalesce(TRY_CAST(max_length AS BIGINT), 1000) AS longest
FROM shares
)

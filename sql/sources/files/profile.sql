{#- How many of a column's distinct values each reading fits, with examples for error messages. -#}
{% import "files/cell_text.sql" as cell %}
WITH distinct_values AS (
    SELECT DISTINCT {{ column | identifier }} AS written FROM {{ relation }}
),
tested AS (
    SELECT
        text,
        {{ cell.is_number("text", ".", ",") }} AS is_point,
{% if has_real_numbers %}
        CASE WHEN NOT contains(text, ',') THEN is_point ELSE {{ cell.is_number("text", ",", ".") }} END AS is_comma,
{% else %}
        {{ cell.is_number("text", ",", ".") }} AS is_comma,
{% endif %}
        {{ cell.is_year_first("text") }}
            AND TRY_CAST({{ cell.with_offset("text") }} AS TIMESTAMPTZ) IS NOT NULL AS is_iso,
        {{ cell.slashed_time("text", "%d/%m") }} IS NOT NULL AS is_day_first,
        {{ cell.slashed_time("text", "%m/%d") }} IS NOT NULL AS is_month_first,
        {{ cell.as_given("text", date_format) if date_format else "NULL" }} IS NOT NULL AS is_as_given
    FROM (SELECT {{ cell.present("written") }} AS text FROM distinct_values) AS present
    WHERE text IS NOT NULL
)
SELECT
    count(*) AS present,
    count_if(regexp_full_match(text, '[-+]?(0|[1-9]\d{0,17})')) AS integer,
    min(text) FILTER (TRY_CAST(text AS DOUBLE) IS NULL) AS not_a_double,
    count_if(is_point) AS point,
    count_if(is_comma) AS comma,
    count_if(lower(text) IN ('true', 'false')) AS boolean,
    count(CASE WHEN contains(text, ':') THEN {{ cell.time_of_day("text") }} END) AS time,
    count_if(is_as_given) AS as_given,
    count_if(is_as_given OR is_iso) AS given_date,
    count_if(is_iso) AS year_first,
    count_if(is_day_first) AS day_first,
    count_if(is_month_first) AS month_first,
    {% set MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)" %}
    count_if(regexp_matches(
        text, '(?i)^(\d{1,4}[/.-]\d\d?[/.-]\d{1,4}|(\d\d?[ -])?{{ MONTH }}[a-z]*\.?[ -]\d+(, \d{4})?)($|[ T]\d)'
    )) AS date_like,
    -- Words for "no value" that may mean something, or different things.
    (
        SELECT count(*) > 1 OR bool_or(upper(written) IN ('NONE', '-'))
        FROM distinct_values WHERE written IS NOT NULL AND {{ cell.present("written") }} IS NULL
    ) AS telling_blanks,
    count(DISTINCT nullif(regexp_extract(text, '[$€£¥]'), '')) AS currencies,
    min(text) FILTER (regexp_matches(text, '[.,]\d+0$')) AS padded,
    min(text) FILTER (regexp_matches(text, ':.*(Z|[-+]\d\d(:?\d\d)?)$')) AS zoned,
    min(text) FILTER (contains(text, ':')) AS timed,
    min(text) FILTER (regexp_matches(text, '^0\d')) AS leading_zeros,
    min(text) FILTER (contains(text, ',')) AS with_comma,
    min(text) FILTER (contains(text, '.')) AS with_point,
    coalesce(min(text) FILTER (NOT is_point AND NOT is_comma), min(text) FILTER (NOT is_point)) AS not_a_number,
    min(text) FILTER (NOT is_as_given AND NOT is_iso) AS not_as_given,
    min(text) FILTER (NOT (is_iso OR is_day_first OR is_month_first)) AS unread_date,
    min(text) AS example
FROM tested

{#- How many of a column's distinct values each reading fits, with examples for error messages. -#}
{% import "files/macros.sql" as cell %}
WITH distinct_values AS (
    SELECT DISTINCT {{ cell.present(column | identifier) }} AS text FROM {{ relation }}
),
tested AS (
    SELECT
        text,
        {{ cell.is_number("text", ".", ",") }} AS is_point,
        {{ cell.is_number("text", ",", ".") }} AS is_comma,
        regexp_matches(text, '^\d\d?[/.-]\d\d?[/.-](\d\d){1,2}\b') AS is_date_shaped,
        {{ "try_strptime(text, {})".fill(date_format | literal) if date_format else "NULL" }} IS NOT NULL AS is_as_given
    FROM distinct_values
    WHERE text IS NOT NULL
)
SELECT
    count(*) AS present,
    count_if(regexp_full_match(text, '[-+]?(0|[1-9]\d{0,17})')) AS integer,
    count_if(is_point) AS point,
    count_if(is_comma) AS comma,
    count_if(lower(text) IN ('true', 'false')) AS boolean,
    count_if(is_as_given) AS given_date,
    count_if(regexp_matches(text, '^\d{4}[-/]\d\d?[-/]\d') AND TRY_CAST(text AS TIMESTAMPTZ) IS NOT NULL) AS year_first,
    count(CASE WHEN is_date_shaped THEN {{ cell.slashed_time("text", "%d/%m") }} END) AS day_first,
    count(CASE WHEN is_date_shaped THEN {{ cell.slashed_time("text", "%m/%d") }} END) AS month_first,
    count_if(is_date_shaped AND regexp_matches(text, '^\d+[/.-]\d+[/.-]\d{4}')) AS date_shaped,
    min(text) FILTER (regexp_matches(text, ':.*(Z|[-+]\d\d(:?\d\d)?)$')) AS zoned,
    min(text) FILTER (contains(text, ':')) AS timed,
    min(text) FILTER (regexp_matches(text, '^0\d')) AS leading_zeros,
    min(text) FILTER (contains(text, ',')) AS with_comma,
    min(text) FILTER (contains(text, '.')) AS with_point,
    coalesce(min(text) FILTER (NOT is_point AND NOT is_comma), min(text) FILTER (NOT is_point)) AS not_a_number,
    min(text) FILTER (NOT is_as_given) AS not_as_given,
    min(text) AS example
FROM tested

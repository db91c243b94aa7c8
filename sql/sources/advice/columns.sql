{#- What each column of the sample holds. Most figures are shares of its filled cells. -#}
{% import "advice/cells.sql" as cell %}
{% macro share(condition) %}sum(CASE WHEN {{ condition }} THEN times ELSE 0 END) * 1.0 / sum(times){% endmacro %}
WITH counted AS (
    SELECT place, value, count(*) AS times
    FROM (
        SELECT {{ d.each_placed(d.list(range(1, width + 1) | each("cell_{}") | joined), "value") }} FROM {{ sample }}
    ) AS cells
    WHERE value IS NOT NULL
    GROUP BY place, value
),
shaped AS (
    SELECT
        *,
        {{ cell.number("value") }} AS number,
        -- 2024-05-01 has the shape 9999/99/99.
        translate(value, '012345678.-', '999999999//') AS shape,
        count(*) OVER (PARTITION BY value) AS holders
    FROM counted
    WHERE NOT {{ cell.is_placeholder("value") }}
)
SELECT
    place,
    sum(times) AS filled,
    count(*) AS different,
    -- How often two rows have one value by chance.
    sum(times * times) * 1.0 / sum(times) / sum(times) AS chance,
    {{ share("number IS NOT NULL") }} AS numbers,
    {{ share("number <> floor(number) OR (number IS NOT NULL AND value <> translate(value, '$€£¥', ''))") }}
        AS fractions,
    {{ share("number * 2 <> floor(number * 2)") }} AS cents,
    {{ share("number >= 100 AND number = floor(number / 10) * 10") }} AS tens,
    {{ share("number < 0") }} AS negatives,
    {{ share("number = 0") }} AS zeros,
    {{ share("number = 1") }} AS ones,
    {{ share("abs(number) <= 12") }} AS small,
    min(number) AS least,
    max(number) AS most,
    sum(number * times) / sum(times) AS mean,
    {% set is_date %}
    {% for start in ("9999/9/9", "9999/99/9", "9/9/99", "9/99/99", "99/9/99", "99/99/99", "99/___/99") %}
        shape LIKE '{{ start }}%' OR
    {% endfor %}
        (shape = '99999999' AND value BETWEEN '1990' AND '2050'
            AND substr(value, 5, 2) BETWEEN '01' AND '12' AND substr(value, 7, 2) BETWEEN '01' AND '31')
    {% endset %}
    {{ share(is_date) }} AS dates,
    {{ share("shape LIKE '9999/9/9%' OR shape LIKE '9999/99/9%'") }} AS year_first,
    -- A number over 12 tells the day from the month.
    {% set over_12 = "^([0-9]{1,2}[-/.])?(1[3-9]|[23][0-9])[-/.]([0-9]{1,2}[-/.])?[0-9]{4}" %}
    {{ share("shape LIKE '9%/9%/9999%' AND " ~ d.matches("value", over_12)) }} AS day_is_plain,
    {{ share("shape LIKE '%9:99%' AND value NOT LIKE '% 00:00:00%'") }} AS clocks,
    {{ share("shape NOT LIKE '%9%' OR shape LIKE '% %'") }} AS words,
    {{ share("shape LIKE '9%'") }} AS numerals,
    {{ share(d.lower("value") ~ " IN ('true', 'false', 't', 'f', 'yes', 'no', 'y', 'n')") }} AS answers,
    {{ share("value LIKE '[%]' OR value LIKE '{%}'") }} AS lists,
    {{ share("value LIKE '%,%' OR value LIKE '%;%' OR value LIKE '%|%'") }} AS separated,
    {{ share("holders > 1") }} AS shared
FROM shaped
GROUP BY place

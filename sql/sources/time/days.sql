{#- The days of rows and baskets. A day is a number, from 0 for Monday 0001-01-01, so its week is day / 7. -#}

{#- An expression: a time's day. That of a point in time is its day in UTC, whatever the session's zone. -#}
{% macro of_time(time) %}
{% if time.column.kind == "text" %}
    {% set text %}replace(trim({{ d.text(time.sql) }}), '/', '-'){% endset %}
    {% set date, clock = "^[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}", "[ T][0-9]{1,2}:[0-9]{2}(:[0-9]{2}([.][0-9]+)?)?" %}
CASE
    WHEN {{ d.matches(text, date ~ "(" ~ clock ~ ")?$") }} THEN {{ d.day_number(d.try_timestamp(text)) }}
    WHEN {{ d.matches(text, date ~ clock ~ " ?(Z|UTC|[-+][0-9]{2}(:?[0-9]{2})?)$") }}
        {% set unspaced %}replace(replace({{ text }}, ' +', '+'), ' -', '-'){% endset %}
        THEN {{ d.day_number(d.in_utc(d.try_zoned(unspaced))) }}
END
{% else %}
{{ d.day_number(d.in_utc(time.sql) if time.column.is_zoned else time.sql) }}
{% endif %}
{% endmacro %}

{#- A condition: the time lies between two days, or is NULL. It compares the column with plain constants, so that the
    engine can skip partitions. Of the last day, it may leave out all but midnight. -#}
{% macro between(time, day, first, last) %}
{% if time.column.kind == "text" %}
coalesce({{ day }} BETWEEN {{ first.number }} AND {{ last.number }}, true)
{% else %}
    {% set midnight = " 00:00:00+00:00" if time.column.is_zoned else "" %}
(
    {{ time.sql }} >= {{ (first.text + midnight) | literal }}
        AND {{ time.sql }} <= {{ (last.text + midnight) | literal }}
    OR {{ time.sql }} IS NULL
)
{% endif %}
{% endmacro %}

{#- A text that is no date, if there is one. -#}
{% macro unreadable(relation, time, day, where) %}
SELECT {{ d.text(time.sql) }} AS written FROM {{ relation }}
WHERE {{ day }} IS NULL AND trim({{ d.text(time.sql) }}) <> '' AND {{ where.sql if where else "true" }}
LIMIT 1
{% endmacro %}

{% macro of_source(relation, day, where, span) %}
SELECT {{ day }} AS last_day FROM {{ relation }} WHERE {{ where.sql if where else "true" }} AND {{ span or "true" }}
{% endmacro %}

{#- The last day, but for strays: a few dates in the future; or, after a gap of over a month, too few to be a day's
    sales. The longer the gap, the more there may be. -#}
{% macro last(dated, today) %}
SELECT day_number, days, next_day
FROM (
    SELECT
        day_number, lead(day_number) OVER in_order AS next_day, count(*) OVER in_order AS days,
        sum(rows) OVER in_order AS earlier, sum(rows) OVER () - sum(rows) OVER in_order AS later
    FROM (
        SELECT CAST(last_day AS BIGINT) AS day_number, count(*) AS rows FROM {{ dated }} AS dated
        WHERE last_day IS NOT NULL
        GROUP BY 1
    ) AS counted
    WINDOW in_order AS (ORDER BY day_number ASC)
) AS gaps
WHERE next_day IS NULL OR day_number <= {{ today }} + 1 AND next_day > {{ today }} + 1 AND later * days < earlier
OR next_day - day_number > 31 AND (
    next_day > {{ today }} + 1 AND (later < earlier OR next_day - day_number > 36500)
    OR 100 * later <= earlier AND later * days < earlier
    OR 20 * later <= earlier AND next_day - day_number > 366
)
ORDER BY day_number ASC
LIMIT 1
{% endmacro %}

{#- The first day, but for strays: dates such as 1970-01-01 that lie years before the rest. -#}
{% macro first(baskets, last) %}
SELECT
    max(day_number) FILTER (
        WHERE gap IS NULL OR gap > 366 AND 20 * earlier <= total OR gap > 3660 AND 2 * earlier < total OR gap > 36500
    ) AS first_day,
    max(day_number) AS last_day
FROM (
    SELECT
        day_number, day_number - lag(day_number) OVER in_order AS gap,
        (sum(baskets) OVER in_order) - baskets AS earlier, sum(baskets) OVER () AS total
    FROM (
        SELECT CAST(day_number AS BIGINT) AS day_number, count(*) AS baskets FROM {{ baskets }} AS baskets
        WHERE day_number <= {{ last }}
        GROUP BY 1
    ) AS counted
    WINDOW in_order AS (ORDER BY day_number ASC)
) AS gaps
{% endmacro %}

{#- A day is thin if it has under half the usual baskets, and chance would not explain that. The usual is the median
    of the same weekday in the eight weeks on either side, which may lie before `first`.

    Reads: baskets.
    Makes: day_number, baskets, is_thin.
    A row is one day, with baskets or without. -#}
{% macro counted(baskets, earliest, first, last) %}
WITH days AS {{ d.MATERIALIZED }}(
    SELECT day_number, coalesce(baskets, 0) AS baskets
    FROM (SELECT {{ d.each_number(earliest, last) }} AS day_number) AS every_day
    LEFT JOIN (SELECT day_number, count(*) AS baskets FROM {{ baskets }} AS baskets GROUP BY day_number) AS counted
        USING (day_number)
),
usual AS (
    SELECT own.day_number, percentile_cont(0.5) WITHIN GROUP (ORDER BY {{ m.real("other.baskets") }} ASC) AS usual
    FROM (SELECT day_number, {{ d.each_number(-8, 8) }} AS weeks FROM days) AS own
    JOIN days AS other ON other.day_number = own.day_number + 7 * weeks AND weeks <> 0
    GROUP BY own.day_number
)
SELECT day_number, baskets, coalesce(2 * baskets < usual AND usual - baskets >= 2 * sqrt(usual), false) AS is_thin
FROM days
LEFT JOIN usual USING (day_number)
WHERE day_number >= {{ first }}
{% endmacro %}

{#- The first and last of some rows' days. -#}
{% macro span(rows, day, where=none) %}
SELECT min({{ day }}) AS first, max({{ day }}) AS last FROM {{ rows }} AS rows WHERE {{ where or "true" }}
{% endmacro %}

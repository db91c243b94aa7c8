{#- Cuts numeric columns where the class changes (Fayyad and Irani, 1993). -#}

{#- x * log2(x), in millionths, so that sums are exact. n times an entropy is bits(n) less the sum of bits(count). -#}
{% macro _bits(x) -%}
{{ m.nearest("1e6 * " ~ m.real(x) ~ " * " ~ _log2("greatest(" ~ x ~ ", 1)"), "BIGINT") }}
{%- endmacro %}
{% macro _log2(x) %}(ln({{ m.real(x) }}) / ln({{ m.real(2) }})){% endmacro %}

{#- A column's values in up to 1,000 steps of about equal size. A cut falls between two steps.

    Reads: rows.
    Makes: place, step, class, low, high, times.
    A row is one class in one step of one column. -#}
{% macro steps(rows, place) %}
WITH counted AS (
    SELECT {{ m.real("cell_" ~ place) }} AS value, class, count(*) AS times
    FROM {{ rows }} AS rows
    WHERE abs({{ m.real("cell_" ~ place) }}) < {{ m.real("'Infinity'") }} AND class IS NOT NULL
    GROUP BY 1, 2
),
ranked AS (
    SELECT *, dense_rank() OVER (ORDER BY value ASC) AS nth, sum(times) OVER (ORDER BY value ASC) AS upto FROM counted
),
stepped AS (
    SELECT
        *, CASE WHEN max(nth) OVER () <= 1000 THEN nth ELSE {{ d.div("1000 * upto", "max(upto) OVER ()") }} END AS step
    FROM ranked
)
SELECT
    {{ place }} AS place, CAST(step AS INTEGER) AS step, class, min(value) AS low, max(value) AS high,
    CAST(sum(times) AS BIGINT) AS times
FROM stepped
GROUP BY 2, class
{% endmacro %}

{#- One round: each range is cut where its two parts are purest, if that saves more bits than the cut takes to
    describe. A column with two values is always cut. The ranges are the halves of the last round's, or whole columns.

    Reads: steps, last.
    Makes: place, first, step, last, below, above.
    A row is one cut. It comes after `step`, between the values `below` and `above`. -#}
{% macro best(steps, last) %}
WITH ranges AS (
{% if last %}
    SELECT place, first, step AS last FROM {{ last }} UNION ALL SELECT place, step + 1, last FROM {{ last }}
{% else %}
    SELECT place, min(step) AS first, max(step) AS last FROM {{ steps }} GROUP BY place
{% endif %}
),
running AS (
    SELECT
        *, sum(times) OVER (PARTITION BY place, first, class ORDER BY step ASC) AS upto,
        sum(times) OVER (PARTITION BY place, first, class) AS total
    FROM {{ steps }}
    JOIN ranges USING (place)
    WHERE step BETWEEN first AND last
),
-- What moving each step from the right part to the left changes.
moves AS (
    SELECT
        place, first, last, step, min(low) AS low, max(high) AS high, sum(times) AS times,
        sum({{ _bits("upto") }} - {{ _bits("upto - times") }}) AS gained,
        sum({{ _bits("total - upto + times") }} - {{ _bits("total - upto") }}) AS lost,
        count(*) FILTER (WHERE upto = times) AS arriving, count(*) FILTER (WHERE upto = total) AS leaving
    FROM running
    GROUP BY place, first, last, step
),
sums AS (
    SELECT
        place, first, step, last, high AS below, lead(low) OVER so_far AS above, count(*) OVER whole AS steps,
        sum(times) OVER whole AS n, sum(times) OVER so_far AS n_left,
        sum(arriving) OVER whole AS k, sum(arriving) OVER so_far AS k_left, sum(leaving) OVER so_far AS k_gone,
        sum(gained) OVER whole AS gained, sum(gained) OVER so_far AS gained_left,
        sum(lost) OVER whole - sum(lost) OVER so_far AS lost_right
    FROM moves
    WINDOW whole AS (PARTITION BY place, first), so_far AS (PARTITION BY place, first ORDER BY step ASC)
),
parts AS (
    SELECT
        *, {{ _bits("n") }} - gained AS mixed, {{ _bits("n_left") }} - gained_left AS mixed_left,
        {{ _bits("n - n_left") }} - lost_right AS mixed_right
    FROM sums
    WHERE above IS NOT NULL
)
SELECT place, first, step, last, below, above
FROM (
    SELECT *, row_number() OVER (PARTITION BY place, first ORDER BY mixed_left + mixed_right ASC, step ASC) AS purity
    FROM parts
) AS placed
WHERE purity = 1 AND (
    {{ m.real("mixed - mixed_left - mixed_right") }} / 1e6
        > {{ _log2("n - 1") }} + {{ _log2("pow(3, " ~ m.real("k") ~ ") - 2") }} + 1e-4 - (
            k * {{ m.real("mixed") }} / n - k_left * {{ m.real("mixed_left") }} / n_left
                - (k - k_gone) * {{ m.real("mixed_right") }} / (n - n_left)
        ) / 1e6
    {{ "" if last else "OR steps = 2" }}
)
{% endmacro %}

{#- Makes: the result table `cuts`.
    A row is one cut of one column. -#}
{% macro listed(cells) %}
{% set blank = d.text("NULL") %}
SELECT {{ blank }} AS attribute, {{ m.real(0) }} AS cut, {{ blank }} AS below, {{ blank }} AS above WHERE false
{% for cell in cells %}
{% for cut, below, above in cell.cuts %}
UNION ALL SELECT {{ cell.name | literal }}, {{ m.real(cut | literal) }}, {{ below | literal }}, {{ above | literal }}
{% endfor %}
{% endfor %}
{% endmacro %}

{#- Cuts numeric columns where the class changes (Fayyad and Irani, 1993). -#}

{#- x * log2(x), in millionths, so that sums are exact. n times an entropy is bits(n) less the sum of bits(count). -#}
{% macro _bits(x) %}CAST(round(1e6 * ({{ x }}) * log2(greatest({{ x }}, 1))) AS BIGINT){% endmacro %}

{#- A column's values in up to 1,000 steps of about equal size. A cut falls between two steps.

    Reads: rows.
    Makes: place, step, class, low, high, times.
    A row is one class in one step of one column. -#}
{% macro steps(rows, place) %}
WITH counted AS (
    SELECT {{ m.real("cell_" ~ place) }} AS value, class, count(*) AS times
    FROM {{ rows }} AS rows
    WHERE isfinite({{ m.real("cell_" ~ place) }}) AND class IS NOT NULL
    GROUP BY 1, 2
),
stepped AS (
    SELECT
        *,
        CASE
            WHEN count(DISTINCT value) OVER () <= 1000 THEN dense_rank() OVER (ORDER BY value ASC)
            ELSE {{ d.div("1000 * sum(times) OVER (ORDER BY value ASC)", "sum(times) OVER ()") }}
        END AS step
    FROM counted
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
    SELECT place, unnest([first, step + 1]) AS first, unnest([step, last]) AS last FROM {{ last }}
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
parts AS (
    SELECT
        place, first, step, last, high AS below, lead(low) OVER so_far AS above, count(*) OVER whole AS steps,
        sum(times) OVER whole AS n, sum(times) OVER so_far AS n_left, n - n_left AS n_right,
        sum(arriving) OVER whole AS k, sum(arriving) OVER so_far AS k_left, k - sum(leaving) OVER so_far AS k_right,
        {{ _bits("n") }} - sum(gained) OVER whole AS mixed,
        {{ _bits("n_left") }} - sum(gained) OVER so_far AS mixed_left,
        {{ _bits("n_right") }} - sum(lost) OVER whole + sum(lost) OVER so_far AS mixed_right
    FROM moves
    WINDOW whole AS (PARTITION BY place, first), so_far AS (PARTITION BY place, first ORDER BY step ASC)
)
SELECT place, first, step, last, below, above
FROM (
    SELECT * FROM parts
    WHERE above IS NOT NULL
    QUALIFY row_number() OVER (PARTITION BY place, first ORDER BY mixed_left + mixed_right ASC, step ASC) = 1
) AS purest
WHERE (mixed - mixed_left - mixed_right) / 1e6 > log2(n - 1) + log2(pow(3, k) - 2) + 1e-4
        - (k * mixed / 1e6 / n - k_left * mixed_left / 1e6 / n_left - k_right * mixed_right / 1e6 / n_right)
    {{ "" if last else "OR steps = 2" }}
{% endmacro %}

{#- Makes: the result table `cuts`.
    A row is one cut of one column. -#}
{% macro listed(cells) %}
SELECT {{ d.text("NULL") }} AS attribute, {{ m.real(0) }} AS cut, '' AS below, '' AS above WHERE false
{% for cell in cells %}
{% for cut, below, above in cell.cuts %}
UNION ALL SELECT {{ cell.name | literal }}, {{ m.real(cut | literal) }}, {{ below | literal }}, {{ above | literal }}
{% endfor %}
{% endfor %}
{% endmacro %}

{#- The frequent extensions, in groups. Sequences that have the same last item and end in the same places go on
    alike, so one is followed for all. `sure` is how many a group is known to hold, and `estimate` also makes up
    for the groups that were not followed.

    The `width` groups with the most history ahead are followed, and so are the largest. Each other is followed by
    lot, and then stands for those that were not, so that the estimate is right on average.

    Reads: extended, shorter.
    Makes: id, prefix, step, sure, estimate, odds, is_followed.
    A row is one group of sequences. -#}
{% import "sequences/steps.sql" as sequence %}
{% set place %}CAST(element AS BIGINT) * {{ 2 ** 32 }} + horizon{% endset %}
WITH frequent AS (
    SELECT prefix, step, sum({{ m.big(d.hash(place)) }}) AS places, sum(horizon - element) AS ahead
    FROM {{ extended }}
    GROUP BY prefix, step
    HAVING count(DISTINCT customer) >= {{ min_count }}
),
grouped AS (
    -- One number holds the lowest prefix, and whether its step opens an element.
    SELECT
        {{ sequence.code("step") }} AS code, min(2 * prefix + step % 2) AS lowest, max(ahead) AS ahead,
        sum(sure) AS sure, sum(estimate) AS estimate
    FROM frequent
{% if shorter %}
    JOIN (SELECT id AS prefix, sure, estimate * odds AS estimate FROM {{ shorter }}) AS shorter USING (prefix)
{% else %}
    CROSS JOIN (SELECT {{ m.real(1) }} AS sure, {{ m.real(1) }} AS estimate) AS nothing_yet
{% endif %}
    GROUP BY 1, places
),
numbered AS (
    SELECT
        CAST(row_number() OVER (ORDER BY ahead DESC, code ASC, lowest ASC) AS INTEGER) AS id,
        CAST({{ d.int_div("lowest", 2) }} AS INTEGER) AS prefix, 2 * code + lowest % 2 AS step, sure, estimate
    FROM grouped
)
SELECT *, {{ m.lot(draw, "id") }} * odds < 1 AS is_followed
FROM (
    SELECT *, greatest(1, least(id, sum(estimate) OVER () / estimate) / {{ width }}) AS odds FROM numbered
) AS weighed

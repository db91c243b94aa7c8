{#- The frequent extensions, in groups. Sequences that have the same last item and end in the same places go on
    alike, so one is followed for all. `sure` is how many a group is known to hold, and `estimate` also makes up
    for the groups that were not followed.

    The `width` groups with the most history ahead are followed, and so are the largest. Each other is followed by
    lot, and then stands for those that were not, so that the estimate is right on average.

    Reads: extended, shorter.
    Makes: id, prefix, step, sure, estimate, odds, is_followed.
    A row is one group of sequences. -#}
WITH frequent AS (
    SELECT
        prefix, step, sum(hash((CAST(element AS BIGINT) << 32) + horizon)) AS places, sum(horizon - element) AS ahead
    FROM {{ extended }}
    GROUP BY prefix, step
    HAVING count(DISTINCT customer) >= {{ min_count }}
),
grouped AS (
    SELECT
        CAST(row_number() OVER (ORDER BY max(ahead) DESC, frequent.step // 2 ASC, places ASC) AS INTEGER) AS id,
        min(prefix) AS prefix, arg_min(step, prefix) AS step, sum(sure) AS sure, sum(estimate) AS estimate
    FROM frequent
{% if shorter %}
    JOIN (SELECT id AS prefix, sure, estimate * odds AS estimate FROM {{ shorter }}) AS shorter USING (prefix)
{% else %}
    CROSS JOIN (SELECT 1e0 AS sure, 1e0 AS estimate) AS empty
{% endif %}
    GROUP BY frequent.step // 2, places
)
SELECT *, hash((CAST({{ draw }} AS BIGINT) << 32) + id) * odds <= pow(2, 64) AS is_followed
FROM (
    SELECT *, greatest(1, least(id, sum(estimate) OVER () / estimate) / {{ width }}) AS odds FROM grouped
) AS weighed

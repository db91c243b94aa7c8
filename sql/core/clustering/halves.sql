{#- Tests whether there are groups. Members are grouped by one half of the features, and judged on the other. -#}

{#- Shares within the half, so that a member's size says nothing about it.

    Reads: vectors, sample, turns.
    Makes: member, feature, x.
    A row is a member of the sample and a feature. -#}
{% macro of_half(vectors, sample, turns, run, half, takes_roots) %}
WITH shares AS (
    SELECT member, feature, {{ m.real(m.billionths("own")) }} AS own
    FROM {{ vectors }}
    JOIN {{ turns }} AS turns USING (feature)
    WHERE {{ d.int_div("turn", run) }} % 2 = {{ half }}
        AND member IN (SELECT member FROM {{ sample }} WHERE feature = 0)
)
{% set share %}own / greatest(1, sum(own) OVER (PARTITION BY member)){% endset %}
SELECT member, feature, {{ m.nearest("1000 * " ~ ("sqrt(" ~ share ~ ")" if takes_roots else share)) }} AS x FROM shares
UNION ALL
SELECT DISTINCT member, 0, 1 FROM shares
{% endmacro %}

{#- The figures of `probes.totals` for each given cluster, and for each part that the other half cuts it into. Those
    who hold nothing of that half are a part too. -#}
{% macro totals(judged, parts, given) %}
SELECT
    given, part, max(CASE WHEN feature = 0 THEN summed END) AS size,
    sum(CASE WHEN feature > 0 THEN own_squares END) AS own_squares,
    sum(CASE WHEN feature > 0 THEN summed * summed END) AS square,
    sum(CASE WHEN feature > 0 THEN {{ m.real("own_squares") }} * own_squares END) AS fourths
FROM (
    SELECT given, part, feature, CAST(sum(x) AS BIGINT) AS summed, CAST(sum(x * x) AS BIGINT) AS own_squares
    FROM (
        SELECT {{ "given.cluster" if given else 1 }} AS given, coalesce(parts.cluster, 0) AS part, feature, x
        FROM {{ judged }} AS judged
        LEFT JOIN {{ parts }} AS parts ON parts.member = judged.member
{% if given %}
        JOIN {{ given }} AS given ON given.member = judged.member
{% endif %}
    ) AS placed
    GROUP BY GROUPING SETS ((given, part, feature), (given, feature))
) AS sums
GROUP BY given, part
ORDER BY given ASC, part ASC
{% endmacro %}

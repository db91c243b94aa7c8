{#- The rounds that all three methods share. A cluster is known by the sums of its members' vectors. -#}

{#- Clusters of one member each, drawn by lot. One odd basket makes a poor start, so a long history weighs more.

    Reads: vectors.
    Makes: cluster, feature, summed.
    A row is a cluster and a feature. -#}
{% macro seeds(vectors, count) %}
SELECT cluster, feature, CAST(x AS BIGINT) AS summed
FROM {{ vectors }} AS vectors
JOIN (
    SELECT member, CAST(row_number() OVER (ORDER BY draw ASC, member ASC) AS INTEGER) AS cluster
    FROM (
        SELECT member, {{ m.lot("member", 0) }} / count(*) AS draw FROM {{ vectors }} AS vectors GROUP BY member
    ) AS drawn
) AS seeds USING (member)
WHERE cluster <= {{ count }}
{% endmacro %}

{#- Each member, and the cluster that costs it least. The cost is a sum over its features. With no `bar` it is the
    squared distance to the centre, less the member's own part. With one it is Condorcet's vote, negated: the
    member's likeness to each of the cluster's members, less the bar. A member whom every cluster votes down goes by
    the mean vote instead, or the smallest cluster would get them all.
    With each member's best cluster `barred`, it gives the second. -#}
{% macro nearest(vectors, sums, clusters, bar, barred=none) %}
WITH centres AS (
    SELECT
        cluster, feature, summed,
        floor(64 * {{ m.real("summed") }} / max(CASE WHEN feature = 0 THEN summed END) OVER (PARTITION BY cluster))
            AS centre
    FROM {{ sums }} AS sums
),
costs AS (
    SELECT
        cluster, feature,
{% if bar %}
        {{ m.real("summed") }} * CASE WHEN feature = 0 THEN {{ bar }} ELSE -1 END AS cost
{% else %}
        CASE WHEN feature = 0 THEN sum(centre * centre) OVER (PARTITION BY cluster) ELSE -128 * centre END AS cost
{% endif %}
    FROM centres
),
-- A column for each cluster lets one pass over the vectors cost them all.
side_by_side AS (
    SELECT feature{% for n in clusters %}, max(CASE WHEN cluster = {{ n }} THEN cost END) AS cost_{{ n }}{% endfor +%}
    FROM costs
    GROUP BY feature
)
-- One number orders by cost, and then by cluster. It is whole, and small enough for a DOUBLE to hold exactly.
SELECT member, CAST(CAST(least(
{% for n in clusters %}
    {% set cost %}sum(x * cost_{{ n }}){% endset %}
    {% if bar %}
    CASE WHEN {{ cost }} < 0 THEN {{ cost }} ELSE floor(1e6 * {{ cost }} / max(cost_{{ n }})) END * 256 + {{ n }},
    {% elif barred %}
    {{ cost }} * 256 + CASE WHEN max(barred) <> {{ n }} THEN {{ n }} END,
    {% else %}
    {{ cost }} * 256 + {{ n }},
    {% endif %}
{% endfor %}
    NULL, NULL
) AS BIGINT) & 255 AS INTEGER) AS cluster
FROM {{ vectors }} AS vectors
JOIN side_by_side USING (feature)
{% if barred %}
JOIN (SELECT member, cluster AS barred FROM {{ barred }} AS best) AS best USING (member)
{% endif %}
GROUP BY member
{% endmacro %}

{#- Reads: vectors, members.
    Makes: cluster, feature, summed.
    A row is a cluster and a feature. -#}
{% macro sums(vectors, members) %}
SELECT cluster, feature, CAST(sum(x) AS BIGINT) AS summed
FROM {{ vectors }} AS vectors
JOIN {{ members }} AS members USING (member)
GROUP BY cluster, feature
{% endmacro %}

{#- Each cluster takes in the members of others, by a weight: to merge with them, or as their neighbour on a grid. -#}
{% macro mixed(sums, pulls) %}
SELECT taker AS cluster, feature, CAST(sum(summed * weight) AS BIGINT) AS summed
FROM {{ sums }} AS sums
JOIN (VALUES
    {% for pull in pulls %}({{ pull | joined }}){{ "" if loop.last else ", " }}{% endfor +%}
) AS pulls (taker, giver, weight) ON giver = cluster
GROUP BY taker, feature
{% endmacro %}

{#- Reads: members.
    Makes: cluster, size, found_as.
    A row is one cluster, numbered from the largest. -#}
{% macro numbered(members) %}
SELECT CAST(row_number() OVER (ORDER BY size DESC, found_as ASC) AS INTEGER) AS cluster, size, found_as
FROM (SELECT cluster AS found_as, count(*) AS size FROM {{ members }} GROUP BY cluster) AS sizes
{% endmacro %}

{% macro renumbered(members, clusters) %}
SELECT member, clusters.cluster, size
FROM {{ members }} AS members
JOIN {{ clusters }} AS clusters ON found_as = members.cluster
{% endmacro %}

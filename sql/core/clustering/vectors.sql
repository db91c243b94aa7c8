{#- What is grouped. A member is a basket, a customer or a row, and a feature is an item or one of its parents. -#}

{#- Each feature's buyers, its rank within its level, and its share of all members' spending.

    Reads: holdings, names.
    Makes: feature, level, name, buyers, place, share.
    A row is one feature. -#}
{% macro features(holdings, names) %}
SELECT
    feature, level, name, buyers,
    row_number() OVER (PARTITION BY level ORDER BY buyers DESC, feature ASC) AS place,
    coalesce({{ m.real("spend") }} / {{ m.real("nullif(sum(spend) OVER (PARTITION BY level), 0)") }}, 0) AS share
FROM (SELECT feature, count(*) AS buyers, sum(spend) AS spend FROM {{ holdings }} GROUP BY feature) AS totals
JOIN (SELECT DISTINCT feature, level, name FROM {{ names }}) AS names USING (feature)
{% endmacro %}

{#- `own` is a member's share of spending on a parent (on an item, with no taxonomy). Roots keep one big or rare
    purchase from deciding a cluster. `x` is an integer, so that sums, and with them the clusters, are the same on
    every run. Everyone has the feature 0, so its sum is a cluster's size.

    Reads: holdings, features, everyone.
    Makes: member, feature, own, x.
    A row is a member and a feature. -#}
{% macro vectors(holdings, features, everyone, has_parents, is_voted, most) %}
WITH shares AS (
    SELECT
        member, feature, {{ m.real("spend") }} / {{ m.real("sum(spend) OVER (PARTITION BY member, level)") }} AS own
    FROM {{ holdings }} AS holdings
    WHERE spend > 0 AND level {{ "> 0" if has_parents else "= 0" }}
)
SELECT member, feature, own, {{ m.nearest("1000 * sqrt(own" ~ (")" if is_voted else " / sqrt(share + 0.02e0))")) }} AS x
FROM shares
JOIN {{ features }} AS features USING (feature)
WHERE place <= {{ most }}
UNION ALL
SELECT member, 0, 0, 1 FROM {{ everyone }} AS everyone
{% if is_voted %}
UNION ALL
-- A vote goes by what members share, and these share having nothing.
SELECT member, {{ 2 ** 31 - 1 }}, 0, 1000 FROM {{ everyone }} AS everyone
WHERE NOT EXISTS (SELECT 1 FROM shares WHERE shares.member = everyone.member)
{% endif %}
{% endmacro %}

{#- Steps of the golden ratio spread evenly over the members, whatever pattern their keys follow.

    Reads: vectors.
    Makes: member, feature, x.
    A row is a member of the sample and a feature. -#}
{% macro sample(vectors, size, total) %}
SELECT member, feature, x FROM {{ vectors }}
WHERE (CAST(member AS BIGINT) * 2654435761 & {{ 2 ** 32 - 1 }}) < {{ 2 ** 32 * size // total }}
{% endmacro %}

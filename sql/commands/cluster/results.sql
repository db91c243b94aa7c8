{#- The result tables of `cluster`. -#}

{#- Reads: everyone, members.
    Makes: the key under its own names, with cluster.
    A row is one member. -#}
{% macro members(everyone, members, key_names) %}
SELECT {{ m.named_keys(key_names) }}cluster FROM {{ everyone }} JOIN {{ members }} AS members USING (member)
{% endmacro %}

{#- Reads: holdings, members.
    Makes: cluster, feature, level, holders.
    A row is a cluster and a feature. -#}
{% macro held(holdings, members) %}
SELECT cluster, feature, level, count(*) AS holders
FROM {{ holdings }} JOIN {{ members }} AS members USING (member)
GROUP BY cluster, feature, level
{% endmacro %}

{#- The marks, with how many hold them. What a handful of a large cluster hold, such as an address, is no mark.

    Reads: marks, held, clusters, features.
    Makes: cluster, feature, level, name, place, strength, share, lift.
    A row is a cluster and a feature. -#}
{% macro telling(marks, held, clusters, features, total) %}
SELECT
    cluster, feature, features.level, name, marks.place, own * ln(own / usual) AS strength,
    {{ m.real("holders") }} / size AS share, {{ m.real("holders") }} * {{ total }} / size / buyers AS lift
FROM {{ marks }} AS marks
JOIN {{ held }} AS held USING (cluster, feature)
JOIN {{ clusters }} AS clusters USING (cluster)
JOIN {{ features }} AS features USING (feature)
WHERE holders >= 5 OR 4 * holders >= size
{% endmacro %}

{#- A mark can be a large part of small baskets without being clearly commoner there, and then it is left out.

    Reads: telling, names.
    Makes: the result table `cluster_items`.
    A row is a cluster and an item. -#}
{% macro cluster_items(telling, names, most) %}
SELECT cluster, rank, item, label, share, lift
FROM (
    SELECT *, CAST(row_number() OVER (PARTITION BY cluster ORDER BY place ASC) AS INTEGER) AS rank
    FROM {{ telling }}
    WHERE lift > 1.1e0
) AS ranked
JOIN (SELECT feature, item, label FROM {{ names }}) AS names USING (feature)
WHERE rank <= {{ most }}
{% endmacro %}

{#- The next cluster's first member, as in k-means++, but with a draw that is the same on every run. A long
    history weighs more, since one odd basket makes a poor centre.

    Reads: vectors, members.
    Makes: person, cluster.
    A row is one cluster. -#}
WITH weighed AS (
    SELECT person, sum(x * x) AS norm, count(*) AS features FROM {{ vectors }} GROUP BY person
)
SELECT person, {{ cluster }} AS cluster
FROM weighed
{% if members %}
JOIN {{ members }} USING (person)
WHERE norm + distance > 0
{% endif %}
ORDER BY
    {{ m.real("norm + distance" if members else 1) }} * features * features / (1 + {{ m.lot("person", cluster) }}) DESC,
    person ASC
LIMIT 1

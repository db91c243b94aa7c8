{#- Themes, by label propagation: again and again, an item joins the group that it is most strongly tied to. -#}

{#- Numbers the items by their ties, so that their names decide nothing but a true tie.

    Reads: findings, items.
    Makes: code, node, place.
    A row is one item of a finding. `place` counts within its segment. -#}
{% macro nodes(findings, items) %}
{% set order = "ORDER BY segment ASC, best DESC, total DESC, count DESC, code ASC" %}
SELECT code, row_number() OVER ({{ order }}) AS node, row_number() OVER (PARTITION BY segment {{ order }}) AS place
FROM (
    SELECT code, max(floor(1e6 * strength)) AS best, sum(floor(strength)) AS total
    FROM (SELECT strength, {{ d.each("codes") }} AS code FROM {{ findings }}) AS members
    GROUP BY code
) AS tied
JOIN (SELECT code, segment, count FROM {{ items }}) AS items USING (code)
{% endmacro %}

{#- A tie's weight is its strength over the geometric mean of its items' total strengths, so an item that goes
    with everything pulls on little.
    Weights are integers, so that every run adds them up alike.

    Reads: findings, nodes.
    Makes: node, other, weight.
    A row is two items of a finding, one way round. -#}
{% macro ties(findings, nodes) %}
WITH members AS (
    SELECT itemset, strength, node
    FROM (SELECT itemset, strength, {{ d.each("codes") }} AS code FROM {{ findings }}) AS coded
    JOIN {{ nodes }} USING (code)
),
ties AS (
    SELECT x.node, y.node AS other, max(floor(x.strength) + 1) AS strength
    FROM members AS x
    JOIN members AS y ON y.itemset = x.itemset AND y.node <> x.node
    GROUP BY x.node, y.node
)
SELECT
    node, other,
    CAST(floor(1e9 * strength / sqrt(
        {{ m.real("sum(strength) OVER (PARTITION BY node)") }} * sum(strength) OVER (PARTITION BY other)
    )) AS BIGINT) + 1 AS weight
FROM ties
{% endmacro %}

{#- At first each item is grouped with the one that it is most strongly tied to.

    Reads: ties.
    Makes: node, leader.
    A row is one item, and the item that its group is known by. -#}
{% macro first_groups(ties) %}
SELECT node, least(node, other) AS leader
FROM (
    SELECT *, row_number() OVER (PARTITION BY node ORDER BY weight DESC, other ASC) AS place FROM {{ ties }}
) AS ranked
WHERE place = 1
{% endmacro %}

{#- One round. Half of the items may move, since two that both moved could swap for ever.

    Reads: ties, groups, nodes.
    Makes: node, leader.
    A row is one item, and the item that its group is known by. -#}
{% macro groups(ties, groups, nodes, turn) %}
{% set may_move %}{{ d.int_div("nodes.place", turn // 2 + 1) }} % 2 = {{ turn % 2 }}{% endset %}
SELECT own.node, CASE WHEN {{ may_move }} THEN best.leader ELSE own.leader END AS leader
FROM {{ groups }} AS own
JOIN {{ nodes }} AS nodes ON nodes.node = own.node
JOIN (
    SELECT ties.node, leader, row_number() OVER (PARTITION BY ties.node ORDER BY sum(weight) DESC, leader ASC) AS place
    FROM {{ ties }} AS ties
    JOIN {{ groups }} AS groups ON groups.node = ties.other
    GROUP BY ties.node, leader
) AS best ON best.node = own.node AND best.place = 1
{% endmacro %}

{#- A finding belongs to a group that holds all its items. Themes are the groups that have one, best first.

    Reads: findings, nodes, groups.
    Makes: itemset, theme.
    A row is one finding that has a theme. -#}
{% macro of_findings(findings, nodes, groups) %}
WITH grouped AS (
    SELECT itemset, segment, rank, min(leader) AS theme_leader
    FROM (SELECT itemset, segment, rank, {{ d.each("codes") }} AS code FROM {{ findings }}) AS members
    JOIN {{ nodes }} AS nodes USING (code)
    JOIN {{ groups }} AS groups USING (node)
    GROUP BY itemset, segment, rank
    HAVING min(leader) = max(leader)
)
SELECT itemset, CAST(dense_rank() OVER (PARTITION BY segment ORDER BY best ASC) AS INTEGER) AS theme
FROM (SELECT *, min(rank) OVER (PARTITION BY theme_leader) AS best FROM grouped) AS with_best
{% endmacro %}

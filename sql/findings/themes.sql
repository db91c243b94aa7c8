{#- Themes, by label propagation: again and again, an item joins the group that it is most strongly tied to. -#}

{#- A tie's weight is its strength over the geometric mean of its items' total strengths, so an item that goes
    with everything pulls on little.
    Weights are integers, so that every run adds them up alike.

    Reads: findings.
    Makes: code, other, weight.
    A row is two items of a finding, one way round. -#}
{% macro ties(findings) %}
WITH ties AS (
    SELECT code, other, max(floor(strength) + 1) AS strength
    FROM (
        SELECT code, strength, {{ d.each("codes") }} AS other
        FROM (SELECT codes, strength, {{ d.each("codes") }} AS code FROM {{ findings }}) AS members
    ) AS pairs
    WHERE code <> other
    GROUP BY code, other
)
SELECT
    code, other,
    CAST(floor(1e9 * strength / sqrt(
        {{ m.real("sum(strength) OVER (PARTITION BY code)") }} * sum(strength) OVER (PARTITION BY other)
    )) AS BIGINT) + 1 AS weight
FROM ties
{% endmacro %}

{#- At first each item is grouped with the one that it is most strongly tied to.

    Reads: ties.
    Makes: code, leader.
    A row is one item, and the item that its group is known by. -#}
{% macro first_groups(ties) %}
SELECT code, least(code, other) AS leader
FROM (
    SELECT *, row_number() OVER (PARTITION BY code ORDER BY weight DESC, other ASC) AS place FROM {{ ties }}
) AS ranked
WHERE place = 1
{% endmacro %}

{#- One round. Half of the items may move, since two that both moved could swap for ever.

    Reads: ties, groups.
    Makes: code, leader.
    A row is one item, and the item that its group is known by. -#}
{% macro groups(ties, groups, turn) %}
{% set may_move %}{{ d.int_div("own.code", turn // 2 + 1) }} % 2 = {{ turn % 2 }}{% endset %}
SELECT own.code, CASE WHEN {{ may_move }} THEN best.leader ELSE own.leader END AS leader
FROM {{ groups }} AS own
JOIN (
    SELECT ties.code, leader, row_number() OVER (PARTITION BY ties.code ORDER BY sum(weight) DESC, leader ASC) AS place
    FROM {{ ties }} AS ties
    JOIN {{ groups }} AS groups ON groups.code = ties.other
    GROUP BY ties.code, leader
) AS best ON best.code = own.code AND place = 1
{% endmacro %}

{#- A finding belongs to a group that holds all its items. Themes are the groups that have one, best first.

    Reads: findings, groups.
    Makes: itemset, theme.
    A row is one finding that has a theme. -#}
{% macro of_findings(findings, groups) %}
WITH grouped AS (
    SELECT itemset, segment, rank, min(leader) AS theme_leader
    FROM (SELECT itemset, segment, rank, {{ d.each("codes") }} AS code FROM {{ findings }}) AS members
    JOIN {{ groups }} AS groups USING (code)
    GROUP BY itemset, segment, rank
    HAVING min(leader) = max(leader)
)
SELECT itemset, CAST(dense_rank() OVER (PARTITION BY segment ORDER BY best ASC) AS INTEGER) AS theme
FROM (SELECT *, min(rank) OVER (PARTITION BY theme_leader) AS best FROM grouped) AS with_best
{% endmacro %}

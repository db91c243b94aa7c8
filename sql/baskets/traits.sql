{#- The codes, with what keeps items apart: each item's one_per values as `groups`, and the items that stand above it on
    any row as `ancestors`. -#}
WITH ids AS (
    SELECT DISTINCT item, item_id FROM {{ codes }}
),
grouped AS (
{% if "one_per" in layout.extras %}
    SELECT item, dense_rank() OVER (ORDER BY one_per) AS value
    FROM (SELECT DISTINCT item, one_per FROM {{ layout.entries }} AS entries WHERE one_per IS NOT NULL AND kind <> -1) AS seen
{% else %}
    SELECT item, 0 AS value FROM ids WHERE false
{% endif %}
),
{% if layout.parents %}
{% set parents %}{% for name in layout.parents %}, {{ (name + "=") | literal }} || CAST(parent_{{ loop.index }} AS VARCHAR){% endfor %}{% endset %}
chains AS (
    SELECT DISTINCT [CAST(item AS VARCHAR){{ parents }}] AS chain
    FROM {{ layout.own_items }} AS rows WHERE {{ m.has_key(layout) }} AND gives_item
    UNION
    -- A row whose list of items is empty still gives its ancestors.
    SELECT DISTINCT [NULL{{ parents }}] FROM {{ layout.rows }} AS rows WHERE {{ m.has_key(layout) }} AND gives_item
),
kin AS (
    SELECT DISTINCT chain[below] AS item, chain[above] AS ancestor
    FROM chains, range(1, {{ layout.parents | length + 2 }}) AS b (below), range(1, {{ layout.parents | length + 2 }}) AS a (above)
    WHERE below < above
)
{% else %}
kin AS (
    SELECT item, item AS ancestor FROM ids WHERE false
)
{% endif %}
SELECT
    codes.*,
    coalesce((SELECT list(value) FROM grouped WHERE grouped.item = codes.item), []) AS groups,
    coalesce((SELECT list(ids.item_id) FROM kin JOIN ids ON ids.item = kin.ancestor WHERE kin.item = codes.item), []) AS ancestors
FROM {{ codes }} AS codes

{#- The codes, with what keeps items apart: each item's one_per values as `groups`, and the items that stand above it on
    any row as `ancestors`. -#}
WITH ids AS (
    SELECT DISTINCT item, item_id FROM {{ codes }}
)
{% if "one_per" in layout.extras %}
, grouped AS (
    SELECT item, {{ d.gather("value") }} AS groups
    FROM (
        SELECT item, CAST(dense_rank() OVER (ORDER BY one_per) AS INTEGER) AS value
        FROM (SELECT DISTINCT item, one_per FROM {{ layout.entries }} AS entries WHERE one_per IS NOT NULL AND kind <> -1) AS seen
    ) AS numbered
    GROUP BY item
)
{% endif %}
{% if layout.parents %}
{% set parents %}{% for name in layout.parents %}, {{ m.column_item(name, "parent_{}".fill(loop.index)) }}{% endfor %}{% endset %}
, chains AS (
    SELECT DISTINCT {{ d.list("{}{}".fill(d.text("item"), sql(parents))) }} AS chain
    FROM {{ layout.own_items }} AS rows WHERE {{ m.has_key(layout) }} AND gives_item
    UNION
    -- A row whose list of items is empty still gives its ancestors.
    SELECT DISTINCT {{ d.list("{}{}".fill(d.text("NULL"), sql(parents))) }} FROM {{ layout.rows }} AS rows WHERE {{ m.has_key(layout) }} AND gives_item
),
kin AS (
    SELECT pairs.item, {{ d.gather("item_id") }} AS ancestors
    FROM (
        SELECT DISTINCT item, ancestor
        FROM (
            SELECT item, {{ d.each(d.after("chain", "place")) }} AS ancestor
            FROM (SELECT chain, {{ d.each_placed("chain", "item") }} FROM chains) AS links
        ) AS above
    ) AS pairs
    JOIN ids ON ids.item = ancestor
    GROUP BY pairs.item
)
{% endif %}
SELECT
    codes.*,
    {{ "coalesce(groups, {})".fill(d.no_numbers()) if "one_per" in layout.extras else d.no_numbers() }} AS groups,
    {{ "coalesce(ancestors, {})".fill(d.no_numbers()) if layout.parents else d.no_numbers() }} AS ancestors
FROM {{ codes }} AS codes
{% if "one_per" in layout.extras %}
LEFT JOIN grouped ON grouped.item = codes.item
{% endif %}
{% if layout.parents %}
LEFT JOIN kin ON kin.item = codes.item
{% endif %}

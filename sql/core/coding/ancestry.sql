{#- Each item with every item that stands above it on some row.

    item     parent_1  parent_2        item             ancestor
    cheddar  Cheese    Dairy      ->   cheddar          subclass=Cheese
                                       cheddar          class=Dairy
                                       subclass=Cheese  class=Dairy

    Reads: layout.own_items, layout.rows.
    Makes: item, ancestor.
    A row is an item and one of its ancestors. -#}
{% set parents %}
{%- for name in layout.parents %}, {{ m.column_item(name, "parent_" ~ loop.index) }}{% endfor %}
{%- endset %}
WITH chains AS (
    SELECT DISTINCT {{ d.list(m.as_text("item", layout.own_column) ~ parents) }} AS chain
    FROM {{ layout.own_items }} AS rows WHERE {{ m.has_key(layout) }} AND gives_item
    UNION
    -- A row whose list of items is empty still gives its ancestors.
    SELECT DISTINCT {{ d.list(d.text("NULL") ~ parents) }}
    FROM {{ layout.rows }} AS rows WHERE {{ m.has_key(layout) }} AND gives_item
)
SELECT DISTINCT item, ancestor
FROM (
    SELECT item, {{ d.each(d.after("chain", "place")) }} AS ancestor
    FROM (SELECT chain, {{ d.each_placed("chain", "item") }} FROM chains) AS links
) AS above
WHERE item IS NOT NULL AND ancestor IS NOT NULL

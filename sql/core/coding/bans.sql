{#- The codes, with what keeps items apart: each item's one_per values as `groups`, and the items that stand above it on
    any row as `ancestors`.

    Reads: codes, layout.entries, ancestry.
    Makes: code, item_id, segment, segment_n, item, total, lowest, needed_as_head, may_be_left, may_be_right, is_sought,
    groups, ancestors.
    A row is one item of one segment. -#}
WITH ids AS (
    SELECT DISTINCT item, item_id FROM {{ codes }}
)
{% if "one_per" in layout.carried %}
, grouped AS (
    SELECT item, {{ d.gather("value") }} AS groups
    FROM (
        SELECT item, CAST(dense_rank() OVER (ORDER BY one_per ASC) AS INTEGER) AS value
        FROM (
            SELECT DISTINCT item, one_per FROM {{ layout.entries }} AS entries WHERE one_per IS NOT NULL AND kind <> -1
        ) AS seen
    ) AS numbered
    GROUP BY item
)
{% endif %}
{% if layout.parents %}
, above AS (
    SELECT ancestry.item, {{ d.gather("item_id") }} AS ancestors
    FROM {{ ancestry }} AS ancestry
    JOIN ids ON ids.item = ancestor
    GROUP BY ancestry.item
)
{% endif %}
SELECT
    codes.*,
    {{ m.or_no_numbers("groups") if "one_per" in layout.carried else d.no_numbers() }} AS groups,
    {{ m.or_no_numbers("ancestors") if layout.parents else d.no_numbers() }} AS ancestors
FROM {{ codes }} AS codes
{% if "one_per" in layout.carried %}
LEFT JOIN grouped ON grouped.item = codes.item
{% endif %}
{% if layout.parents %}
LEFT JOIN above ON above.item = codes.item
{% endif %}

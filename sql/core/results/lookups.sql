{#- One row of lists that turn codes into items. Ids are in the order of the items' values, and sort faster.

    Reads: items, names.
    Makes: ids_by_code, items_by_id, names_by_id, tokens_by_id.
    A row is the whole run. -#}
SELECT
    (SELECT list(item_id ORDER BY code ASC) FROM {{ items }}) AS ids_by_code,
    list(item ORDER BY item_id ASC) AS items_by_id,
    list(name ORDER BY item_id ASC) AS names_by_id,
    list({{ m.token("item_text") }} ORDER BY item_id ASC) AS tokens_by_id
FROM {{ names }}

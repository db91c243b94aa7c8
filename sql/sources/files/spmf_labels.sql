{#- @ITEM=1=green tea   ->   1, 'green tea'

    Reads: lines.
    Makes: item, label.
    A row is one item. -#}
SELECT found.item, found.label
FROM (
    SELECT regexp_extract(array_to_string(item, ' '), '^@ITEM=([^=]+)=(.+)', ['item', 'label']) AS found
    FROM {{ lines }}
    WHERE prefix(item[1], '@ITEM=')
)
WHERE found.item <> ''

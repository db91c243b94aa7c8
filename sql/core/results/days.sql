{#- Reads: days.
    Makes: the result table `days`.
    A row is one day. A source with no baskets has none. -#}
SELECT {{ m.date_of("day_number") }} AS day, CAST(baskets AS BIGINT) AS baskets, is_thin
FROM {{ days or "(SELECT 0 AS day_number, 0 AS baskets, false AS is_thin WHERE false)" }} AS days

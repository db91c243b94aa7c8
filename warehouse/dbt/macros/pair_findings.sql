{#- `make generated` writes this from sql/. Do not edit it. docs/sql.md has the arguments. -#}
{% macro pair_findings(
    source, basket, item, min_count=5, label=none, segment=none, customer=none,
    max_basket_size=5000
) %}
{%- set min_count = basketsql.whole("min_count", min_count) %}
{%- set customer = basketsql.column("customer", customer) %}
{%- set max_basket_size = basketsql.whole("max_basket_size", max_basket_size) %}
{%- set basket, item = basketsql.key(basket), basketsql.column("item", item) %}
{%- set segment = basketsql.column("segment", segment) %}
{%- set label = basketsql.column("label", label) or "CAST(NULL AS TEXT)" %}
{%- set engine = basketsql.engine() %}
WITH
{%- if engine in ['duckdb'] and not segment and not customer %}
basketsql_rows AS MATERIALIZED (
    SELECT
        CASE
            WHEN lower(typeof(key_1)) IN ('float', 'double')
                AND lower(CAST(key_1 AS VARCHAR)) IN ('nan', '-nan') THEN NULL
            ELSE key_1
        END AS key_1,
        CASE
            WHEN lower(typeof(item)) IN ('float', 'double')
                AND lower(CAST(item AS VARCHAR)) IN ('nan', '-nan') THEN NULL
            ELSE CASE WHEN item IS NOT NULL THEN replace_type(
                replace_type(item, CAST(NULL AS VARCHAR), CAST(NULL AS UNION(text VARCHAR))),
                CAST(NULL AS UNION(text VARCHAR)), CAST(NULL AS VARCHAR) COLLATE "C"
            ) END
        END AS item,
        CASE
            WHEN lower(typeof(label)) IN ('float', 'double')
                AND lower(CAST(label AS VARCHAR)) IN ('nan', '-nan') THEN NULL
            ELSE CASE
            WHEN typeof(label) = 'TIMESTAMP WITH TIME ZONE' THEN CASE WHEN isfinite(TRY_CAST(label AS TIMESTAMPTZ)) THEN make_timestamp(epoch_us(TRY_CAST(label AS TIMESTAMPTZ))) || '+00' ELSE CAST(TRY_CAST(label AS TIMESTAMPTZ) AS VARCHAR) END
            ELSE CAST(label AS VARCHAR)
        END COLLATE "C"
        END AS label,
        gives_item
    FROM (
        SELECT
            ({{ basket }}) AS key_1,
            ({{ item }}) AS item,
            ({{ label }}) AS label,
            true AS gives_item
        FROM {{ source }}
        WHERE true
    ) AS given
),
{%- endif %}
{%- if engine in ['duckdb'] and not segment and customer %}
basketsql_rows AS MATERIALIZED (
    SELECT
        CASE
            WHEN lower(typeof(key_1)) IN ('float', 'double')
                AND lower(CAST(key_1 AS VARCHAR)) IN ('nan', '-nan') THEN NULL
            ELSE key_1
        END AS key_1,
        CASE
            WHEN lower(typeof(item)) IN ('float', 'double')
                AND lower(CAST(item AS VARCHAR)) IN ('nan', '-nan') THEN NULL
            ELSE CASE WHEN item IS NOT NULL THEN replace_type(
                replace_type(item, CAST(NULL AS VARCHAR), CAST(NULL AS UNION(text VARCHAR))),
                CAST(NULL AS UNION(text VARCHAR)), CAST(NULL AS VARCHAR) COLLATE "C"
            ) END
        END AS item,
        CASE
            WHEN lower(typeof(label)) IN ('float', 'double')
                AND lower(CAST(label AS VARCHAR)) IN ('nan', '-nan') THEN NULL
            ELSE CASE
            WHEN typeof(label) = 'TIMESTAMP WITH TIME ZONE' THEN CASE WHEN isfinite(TRY_CAST(label AS TIMESTAMPTZ)) THEN make_timestamp(epoch_us(TRY_CAST(label AS TIMESTAMPTZ))) || '+00' ELSE CAST(TRY_CAST(label AS TIMESTAMPTZ) AS VARCHAR) END
            ELSE CAST(label AS VARCHAR)
        END COLLATE "C"
        END AS label,
        CASE
            WHEN lower(typeof(customer)) IN ('float', 'double')
                AND lower(CAST(customer AS VARCHAR)) IN ('nan', '-nan') THEN NULL
            ELSE customer
        END AS customer,
        gives_item
    FROM (
        SELECT
            ({{ basket }}) AS key_1,
            ({{ item }}) AS item,
            ({{ label }}) AS label,
            ({{ customer }}) AS customer,
            true AS gives_item
        FROM {{ source }}
        WHERE true
    ) AS given
),
{%- endif %}
{%- if engine in ['duckdb'] and not segment %}
basketsql_segments AS MATERIALIZED (
    WITH baskets AS (
        SELECT key_1 IS NOT NULL AS has_key, count(*) AS rows
        FROM basketsql_rows AS rows
        GROUP BY key_1
    )
    SELECT
        1 AS segment,
        count(*) FILTER (WHERE has_key) AS total,
        coalesce(sum(rows), 0) AS rows,
        coalesce(sum(rows) FILTER (WHERE NOT has_key), 0) AS skipped
    FROM baskets
),
{%- endif %}
{%- if engine in ['duckdb'] and segment and not customer %}
basketsql_rows AS MATERIALIZED (
    SELECT
        CASE
            WHEN lower(typeof(key_1)) IN ('float', 'double')
                AND lower(CAST(key_1 AS VARCHAR)) IN ('nan', '-nan') THEN NULL
            ELSE key_1
        END AS key_1,
        CASE
            WHEN lower(typeof(item)) IN ('float', 'double')
                AND lower(CAST(item AS VARCHAR)) IN ('nan', '-nan') THEN NULL
            ELSE CASE WHEN item IS NOT NULL THEN replace_type(
                replace_type(item, CAST(NULL AS VARCHAR), CAST(NULL AS UNION(text VARCHAR))),
                CAST(NULL AS UNION(text VARCHAR)), CAST(NULL AS VARCHAR) COLLATE "C"
            ) END
        END AS item,
        CASE
            WHEN lower(typeof(label)) IN ('float', 'double')
                AND lower(CAST(label AS VARCHAR)) IN ('nan', '-nan') THEN NULL
            ELSE CASE
            WHEN typeof(label) = 'TIMESTAMP WITH TIME ZONE' THEN CASE WHEN isfinite(TRY_CAST(label AS TIMESTAMPTZ)) THEN make_timestamp(epoch_us(TRY_CAST(label AS TIMESTAMPTZ))) || '+00' ELSE CAST(TRY_CAST(label AS TIMESTAMPTZ) AS VARCHAR) END
            ELSE CAST(label AS VARCHAR)
        END COLLATE "C"
        END AS label,
        CASE
            WHEN lower(typeof(segment_1)) IN ('float', 'double')
                AND lower(CAST(segment_1 AS VARCHAR)) IN ('nan', '-nan') THEN NULL
            ELSE CASE WHEN segment_1 IS NOT NULL THEN replace_type(
                replace_type(segment_1, CAST(NULL AS VARCHAR), CAST(NULL AS UNION(text VARCHAR))),
                CAST(NULL AS UNION(text VARCHAR)), CAST(NULL AS VARCHAR) COLLATE "C"
            ) END
        END AS segment_1,
        gives_item
    FROM (
        SELECT
            ({{ basket }}) AS key_1,
            ({{ item }}) AS item,
            ({{ label }}) AS label,
            (({{ segment }})) AS segment_1,
            true AS gives_item
        FROM {{ source }}
        WHERE true
    ) AS given
),
{%- endif %}
{%- if engine in ['duckdb'] and segment and customer %}
basketsql_rows AS MATERIALIZED (
    SELECT
        CASE
            WHEN lower(typeof(key_1)) IN ('float', 'double')
                AND lower(CAST(key_1 AS VARCHAR)) IN ('nan', '-nan') THEN NULL
            ELSE key_1
        END AS key_1,
        CASE
            WHEN lower(typeof(item)) IN ('float', 'double')
                AND lower(CAST(item AS VARCHAR)) IN ('nan', '-nan') THEN NULL
            ELSE CASE WHEN item IS NOT NULL THEN replace_type(
                replace_type(item, CAST(NULL AS VARCHAR), CAST(NULL AS UNION(text VARCHAR))),
                CAST(NULL AS UNION(text VARCHAR)), CAST(NULL AS VARCHAR) COLLATE "C"
            ) END
        END AS item,
        CASE
            WHEN lower(typeof(label)) IN ('float', 'double')
                AND lower(CAST(label AS VARCHAR)) IN ('nan', '-nan') THEN NULL
            ELSE CASE
            WHEN typeof(label) = 'TIMESTAMP WITH TIME ZONE' THEN CASE WHEN isfinite(TRY_CAST(label AS TIMESTAMPTZ)) THEN make_timestamp(epoch_us(TRY_CAST(label AS TIMESTAMPTZ))) || '+00' ELSE CAST(TRY_CAST(label AS TIMESTAMPTZ) AS VARCHAR) END
            ELSE CAST(label AS VARCHAR)
        END COLLATE "C"
        END AS label,
        CASE
            WHEN lower(typeof(customer)) IN ('float', 'double')
                AND lower(CAST(customer AS VARCHAR)) IN ('nan', '-nan') THEN NULL
            ELSE customer
        END AS customer,
        CASE
            WHEN lower(typeof(segment_1)) IN ('float', 'double')
                AND lower(CAST(segment_1 AS VARCHAR)) IN ('nan', '-nan') THEN NULL
            ELSE CASE WHEN segment_1 IS NOT NULL THEN replace_type(
                replace_type(segment_1, CAST(NULL AS VARCHAR), CAST(NULL AS UNION(text VARCHAR))),
                CAST(NULL AS UNION(text VARCHAR)), CAST(NULL AS VARCHAR) COLLATE "C"
            ) END
        END AS segment_1,
        gives_item
    FROM (
        SELECT
            ({{ basket }}) AS key_1,
            ({{ item }}) AS item,
            ({{ label }}) AS label,
            ({{ customer }}) AS customer,
            (({{ segment }})) AS segment_1,
            true AS gives_item
        FROM {{ source }}
        WHERE true
    ) AS given
),
{%- endif %}
{%- if engine in ['duckdb'] and segment %}
basketsql_segments AS MATERIALIZED (
    WITH baskets AS (
        SELECT segment_1, key_1 IS NOT NULL AS has_key, count(*) AS rows
        FROM basketsql_rows AS rows
        GROUP BY segment_1, key_1
    )
    SELECT
        CAST(row_number() OVER (ORDER BY segment_1 ASC)
            AS INTEGER) AS segment,
        segment_1,
        count(*) FILTER (WHERE has_key) AS total,
        coalesce(sum(rows), 0) AS rows,
        coalesce(sum(rows) FILTER (WHERE NOT has_key), 0) AS skipped
    FROM baskets
    GROUP BY segment_1
),
{%- endif %}
{%- if engine in ['duckdb'] and not customer %}
basketsql_checked_keys AS MATERIALIZED (
    SELECT * FROM basketsql_segments
    WHERE CASE
        WHEN EXISTS (
            SELECT 1
            FROM (
                SELECT DISTINCT encode(CAST(key_1 AS VARCHAR)) AS bytes FROM basketsql_rows
                WHERE typeof(key_1) = 'VARCHAR' AND current_setting('default_collation') <> ''
            ) AS keys
            GROUP BY decode(bytes)
            HAVING count(*) > 1
        ) THEN error('default_collation would merge baskets or customers; RESET it, or use basketsql mine')
        ELSE true
    END
),
{%- endif %}
{%- if engine in ['duckdb'] and customer %}
basketsql_checked_keys AS MATERIALIZED (
    SELECT * FROM basketsql_segments
    WHERE CASE
        WHEN EXISTS (
            SELECT 1
            FROM (
                SELECT DISTINCT encode(CAST(key_1 AS VARCHAR)) AS bytes FROM basketsql_rows
                WHERE typeof(key_1) = 'VARCHAR' AND current_setting('default_collation') <> ''
            ) AS keys
            GROUP BY decode(bytes)
            HAVING count(*) > 1
        ) THEN error('default_collation would merge baskets or customers; RESET it, or use basketsql mine')
        WHEN EXISTS (
            SELECT 1
            FROM (
                SELECT DISTINCT encode(CAST(customer AS VARCHAR)) AS bytes FROM basketsql_rows
                WHERE typeof(customer) = 'VARCHAR' AND current_setting('default_collation') <> ''
            ) AS keys
            GROUP BY decode(bytes)
            HAVING count(*) > 1
        ) THEN error('default_collation would merge baskets or customers; RESET it, or use basketsql mine')
        ELSE true
    END
),
{%- endif %}
{%- if engine in ['duckdb'] and not segment %}
basketsql_counts AS MATERIALIZED (
    WITH counted AS (
        SELECT item, min(kind) AS kind, max(kind) AS last_kind, count(*) AS rows, count(*) AS count
        FROM (
        SELECT
            key_1, label,
            item AS item, 0 AS kind
        FROM basketsql_rows AS rows
        WHERE key_1 IS NOT NULL AND gives_item
    ) AS entries
        GROUP BY item
    )
    SELECT
        counted.*, CASE
        WHEN typeof(counted.item) = 'TIMESTAMP WITH TIME ZONE' THEN CASE WHEN isfinite(TRY_CAST(counted.item AS TIMESTAMPTZ)) THEN make_timestamp(epoch_us(TRY_CAST(counted.item AS TIMESTAMPTZ))) || '+00' ELSE CAST(TRY_CAST(counted.item AS TIMESTAMPTZ) AS VARCHAR) END
        ELSE CAST(counted.item AS VARCHAR)
    END AS item_text,
        labels.value AS label, segments.segment, segments.total
    FROM counted
    JOIN basketsql_checked_keys AS segments ON true
    LEFT JOIN (
        SELECT item, value
        FROM (
            SELECT *, row_number() OVER (PARTITION BY item ORDER BY times DESC, value DESC) AS place
            FROM (
                SELECT item, CAST(label AS VARCHAR) AS value, count(*) AS times
                FROM (
        SELECT
            key_1, label,
            item AS item, 0 AS kind
        FROM basketsql_rows AS rows
        WHERE key_1 IS NOT NULL AND gives_item
    ) AS rows
                WHERE label IS NOT NULL
                GROUP BY 1, 2
            ) AS counted
        ) AS ranked
        WHERE place = 1
    ) AS labels ON labels.item = counted.item
),
basketsql_codes AS MATERIALIZED (
    WITH judged AS (
        SELECT
            counts.*,
            greatest({{ min_count }}, coalesce(
                greatest(
                    CAST(((CAST(total AS HUGEINT) * 0 + 1 - 1) // 1) AS BIGINT),
                    0
                )
            )) AS needed,
            true AS may_lead
        FROM basketsql_counts AS counts
        WHERE item IS NOT NULL AND NOT false
    ),
    lowest AS (
        SELECT segment, min(needed) AS lowest FROM judged WHERE may_lead AND count >= needed GROUP BY segment
    )
    SELECT
        CAST(
            row_number() OVER (
                ORDER BY segment ASC, NOT may_lead ASC, needed ASC, count ASC, CASE WHEN typeof(item) LIKE 'ENUM%' THEN CAST(item AS VARCHAR) END ASC, item ASC
            ) AS INTEGER
        ) AS code,
        CAST(dense_rank() OVER (ORDER BY CASE WHEN typeof(item) LIKE 'ENUM%' THEN CAST(item AS VARCHAR) END ASC, item ASC) AS INTEGER) AS item_id,
        segment, item, total, lowest,
        CASE WHEN may_lead THEN needed END AS needed_as_head,
        true AND kind <> -1 AS may_be_left,
        true AS may_be_right,
        false AS is_sought
    FROM judged
    JOIN lowest USING (segment)
    WHERE count >= lowest
),
{%- endif %}
{%- if engine in ['duckdb'] and segment %}
basketsql_counts AS MATERIALIZED (
    WITH counted AS (
        SELECT segment_1, item, min(kind) AS kind, max(kind) AS last_kind, count(*) AS rows, count(*) AS count
        FROM (
        SELECT
            segment_1, key_1, label,
            item AS item, 0 AS kind
        FROM basketsql_rows AS rows
        WHERE key_1 IS NOT NULL AND gives_item
    ) AS entries
        GROUP BY segment_1, item
    )
    SELECT
        counted.*, CASE
        WHEN typeof(counted.item) = 'TIMESTAMP WITH TIME ZONE' THEN CASE WHEN isfinite(TRY_CAST(counted.item AS TIMESTAMPTZ)) THEN make_timestamp(epoch_us(TRY_CAST(counted.item AS TIMESTAMPTZ))) || '+00' ELSE CAST(TRY_CAST(counted.item AS TIMESTAMPTZ) AS VARCHAR) END
        ELSE CAST(counted.item AS VARCHAR)
    END AS item_text,
        labels.value AS label, segments.segment, segments.total
    FROM counted
    JOIN basketsql_checked_keys AS segments ON true AND counted.segment_1 IS NOT DISTINCT FROM segments.segment_1
    LEFT JOIN (
        SELECT item, value
        FROM (
            SELECT *, row_number() OVER (PARTITION BY item ORDER BY times DESC, value DESC) AS place
            FROM (
                SELECT item, CAST(label AS VARCHAR) AS value, count(*) AS times
                FROM (
        SELECT
            segment_1, key_1, label,
            item AS item, 0 AS kind
        FROM basketsql_rows AS rows
        WHERE key_1 IS NOT NULL AND gives_item
    ) AS rows
                WHERE label IS NOT NULL
                GROUP BY 1, 2
            ) AS counted
        ) AS ranked
        WHERE place = 1
    ) AS labels ON labels.item = counted.item
),
basketsql_codes AS MATERIALIZED (
    WITH judged AS (
        SELECT
            counts.*,
            greatest({{ min_count }}, coalesce(
                greatest(
                    CAST(((CAST(total AS HUGEINT) * 0 + 1 - 1) // 1) AS BIGINT),
                    0
                )
            )) AS needed,
            true AS may_lead
        FROM basketsql_counts AS counts
        WHERE item IS NOT NULL AND NOT false
    ),
    lowest AS (
        SELECT segment, min(needed) AS lowest FROM judged WHERE may_lead AND count >= needed GROUP BY segment
    )
    SELECT
        CAST(
            row_number() OVER (
                ORDER BY segment ASC, NOT may_lead ASC, needed ASC, count ASC, CASE WHEN typeof(item) LIKE 'ENUM%' THEN CAST(item AS VARCHAR) END ASC, item ASC
            ) AS INTEGER
        ) AS code,
        CAST(dense_rank() OVER (ORDER BY CASE WHEN typeof(item) LIKE 'ENUM%' THEN CAST(item AS VARCHAR) END ASC, item ASC) AS INTEGER) AS item_id,
        segment, segment_1, item, total, lowest,
        CASE WHEN may_lead THEN needed END AS needed_as_head,
        true AND kind <> -1 AS may_be_left,
        true AS may_be_right,
        false AS is_sought
    FROM judged
    JOIN lowest USING (segment)
    WHERE count >= lowest
),
{%- endif %}
{%- if engine in ['duckdb'] %}
basketsql_names AS MATERIALIZED (
    WITH coded AS (
        SELECT DISTINCT item_id, item FROM basketsql_codes
    ),
    labelled AS (
        SELECT item, item_text, coalesce(max(label), item_text) AS label
        FROM basketsql_counts
        WHERE item IS NOT NULL
        GROUP BY item, item_text
    )
    SELECT item_id, item, item_text, label, name
    FROM coded
    JOIN (
        SELECT *, CASE WHEN count(*) OVER (PARTITION BY label) > 1 THEN concat(label, ' [', item_text, ']') ELSE label END AS name FROM labelled
    ) AS named USING (item)
),
basketsql_lookups AS MATERIALIZED (
    SELECT
        (SELECT list(item_id ORDER BY code ASC) FROM basketsql_codes) AS ids_by_code,
        list(item ORDER BY item_id ASC) AS items_by_id,
        list(name ORDER BY item_id ASC) AS names_by_id,
        list(coalesce(CAST(length(CAST(item_text AS VARCHAR)) AS VARCHAR) || ':' || CAST(item_text AS VARCHAR), '-') ORDER BY item_id ASC) AS tokens_by_id
    FROM basketsql_names
),
{%- endif %}
{%- if engine in ['duckdb'] and not segment %}
basketsql_all_codes AS MATERIALIZED (
    SELECT
        counts.segment, counts.item,
        coalesce(codes.code, -CAST(row_number() OVER () AS INTEGER)) AS code
    FROM basketsql_counts AS counts
    LEFT JOIN basketsql_codes AS codes ON codes.segment = counts.segment AND codes.item = counts.item
    WHERE counts.item IS NOT NULL
),
{%- endif %}
{%- if engine in ['duckdb'] and not segment and not customer %}
basketsql_baskets AS MATERIALIZED (
    SELECT
        segment, CAST(0 AS SMALLINT) AS doublings,
        CAST(CASE
            WHEN len(codes) < 9 THEN len(codes)
            ELSE 9 + floor(ln(CAST(len(codes) AS DOUBLE) / 9) / ln(CAST(1.2 AS DOUBLE)))
        END AS INTEGER) AS band, list_filter(codes, lambda code: code > 0) AS
        codes
    FROM (
        SELECT
            1 AS segment, key_1,
            list_sort(list_distinct(list(code)), 'ASC') AS codes
        FROM (
        SELECT codes.segment, key_1, code
        FROM (
            SELECT
                key_1, label,
                item AS item, 0 AS kind
            FROM basketsql_rows AS rows
            WHERE key_1 IS NOT NULL AND gives_item
        ) AS entries
        JOIN basketsql_all_codes AS codes ON codes.item = entries.item
    ) AS entries
        GROUP BY key_1
    ) AS gathered
),
{%- endif %}
{%- if engine in ['duckdb'] and segment %}
basketsql_all_codes AS MATERIALIZED (
    SELECT
        counts.segment, counts.segment_1, counts.item,
        coalesce(codes.code, -CAST(row_number() OVER () AS INTEGER)) AS code
    FROM basketsql_counts AS counts
    LEFT JOIN basketsql_codes AS codes ON codes.segment = counts.segment AND codes.item = counts.item
    WHERE counts.item IS NOT NULL
),
{%- endif %}
{%- if engine in ['duckdb'] and segment and not customer %}
basketsql_baskets AS MATERIALIZED (
    SELECT
        segment, CAST(0 AS SMALLINT) AS doublings,
        CAST(CASE
            WHEN len(codes) < 9 THEN len(codes)
            ELSE 9 + floor(ln(CAST(len(codes) AS DOUBLE) / 9) / ln(CAST(1.2 AS DOUBLE)))
        END AS INTEGER) AS band, list_filter(codes, lambda code: code > 0) AS
        codes
    FROM (
        SELECT
            segment, key_1,
            list_sort(list_distinct(list(code)), 'ASC') AS codes
        FROM (
        SELECT codes.segment, key_1, code
        FROM (
            SELECT
                segment_1, key_1, label,
                item AS item, 0 AS kind
            FROM basketsql_rows AS rows
            WHERE key_1 IS NOT NULL AND gives_item
        ) AS entries
        JOIN basketsql_all_codes AS codes ON codes.item = entries.item AND codes.segment_1 IS NOT DISTINCT FROM entries.segment_1
    ) AS entries
        GROUP BY segment, key_1
    ) AS gathered
),
{%- endif %}
{%- if engine in ['duckdb'] and not customer %}
basketsql_checked_baskets AS MATERIALIZED (
    SELECT * FROM basketsql_baskets WHERE (SELECT CASE WHEN max(len(codes)) > {{ max_basket_size }} THEN error('a basket has more than max_basket_size ({{ max_basket_size }}) frequent items') ELSE true END FROM basketsql_baskets)
),
{%- endif %}
{%- if engine in ['duckdb'] and not segment and customer %}
basketsql_baskets AS MATERIALIZED (
    SELECT
        segment, key_1, CAST(0 AS SMALLINT) AS doublings,
        CAST(CASE
            WHEN len(codes) < 9 THEN len(codes)
            ELSE 9 + floor(ln(CAST(len(codes) AS DOUBLE) / 9) / ln(CAST(1.2 AS DOUBLE)))
        END AS INTEGER) AS band, list_filter(codes, lambda code: code > 0) AS
        codes
    FROM (
        SELECT
            1 AS segment, key_1,
            list_sort(list_distinct(list(code)), 'ASC') AS codes
        FROM (
        SELECT codes.segment, key_1, code
        FROM (
            SELECT
                key_1, label,
                item AS item, 0 AS kind
            FROM basketsql_rows AS rows
            WHERE key_1 IS NOT NULL AND gives_item
        ) AS entries
        JOIN basketsql_all_codes AS codes ON codes.item = entries.item
    ) AS entries
        GROUP BY key_1
    ) AS gathered
),
{%- endif %}
{%- if engine in ['duckdb'] and segment and customer %}
basketsql_baskets AS MATERIALIZED (
    SELECT
        segment, key_1, CAST(0 AS SMALLINT) AS doublings,
        CAST(CASE
            WHEN len(codes) < 9 THEN len(codes)
            ELSE 9 + floor(ln(CAST(len(codes) AS DOUBLE) / 9) / ln(CAST(1.2 AS DOUBLE)))
        END AS INTEGER) AS band, list_filter(codes, lambda code: code > 0) AS
        codes
    FROM (
        SELECT
            segment, key_1,
            list_sort(list_distinct(list(code)), 'ASC') AS codes
        FROM (
        SELECT codes.segment, key_1, code
        FROM (
            SELECT
                segment_1, key_1, label,
                item AS item, 0 AS kind
            FROM basketsql_rows AS rows
            WHERE key_1 IS NOT NULL AND gives_item
        ) AS entries
        JOIN basketsql_all_codes AS codes ON codes.item = entries.item AND codes.segment_1 IS NOT DISTINCT FROM entries.segment_1
    ) AS entries
        GROUP BY segment, key_1
    ) AS gathered
),
{%- endif %}
{%- if engine in ['duckdb'] and customer %}
basketsql_numbered AS MATERIALIZED (
    SELECT row_number() OVER () AS basket, * FROM basketsql_baskets
),
basketsql_checked_baskets AS MATERIALIZED (
    SELECT * FROM basketsql_numbered WHERE (SELECT CASE WHEN max(len(codes)) > {{ max_basket_size }} THEN error('a basket has more than max_basket_size ({{ max_basket_size }}) frequent items') ELSE true END FROM basketsql_numbered)
),
{%- endif %}
{%- if engine in ['duckdb'] %}
basketsql_items AS MATERIALIZED (
    WITH placed AS (
        -- A row for each item of each basket.
        SELECT doublings, len(codes) AS size, unnest(codes) AS code, unnest(range(1, len(codes) + 1)) AS place FROM basketsql_checked_baskets
    ),
    counted AS (
        SELECT code, count(*) AS count, count(*) AS rows, CAST(sum(size - place) AS BIGINT) AS pairs,
            max(size - place) + 1 AS longest, CAST(bit_count(bit_or((CAST(1 AS BIGINT) << CAST(doublings AS INTEGER)))) AS SMALLINT) AS weights
        FROM placed
        GROUP BY code
    )
    SELECT
        codes.*, CASE WHEN count >= needed_as_head THEN needed_as_head END AS min_count,
        count, rows, pairs, longest, weights
    FROM basketsql_codes AS codes
    JOIN counted ON counted.code = codes.code
),
basketsql_level_1 AS MATERIALIZED (
    SELECT
        code AS itemset, segment AS prefix, segment, code AS item_1, count, min_count,
        hash(CAST(code AS BIGINT)) AS fingerprint, false AS is_implied
    FROM basketsql_items
),
basketsql_counted_2 AS MATERIALIZED (
    SELECT
        CAST(row_number() OVER () + 0 AS INTEGER) AS itemset,
        left_id AS prefix, right_id AS sibling, x.segment,
        x.item_1, y.item_1 AS item_2,
        counts.count, x.count AS prefix_count, x.min_count,
        xor(x.fingerprint, hash(CAST(y.item_1 AS BIGINT))) AS fingerprint,
        false AS is_implied
    FROM (
        WITH each_pair AS (
            SELECT head, doublings, unnest(tail) AS other
            FROM (
            SELECT head, doublings, codes[place + 1:] AS tail
            FROM (SELECT *, unnest(codes) AS head, unnest(range(1, len(codes) + 1)) AS place FROM basketsql_checked_baskets AS baskets) AS placed
            WHERE place <= len(codes) - 1 AND head IS NOT NULL
        ) AS suffixes
        ),
        counted AS (
            SELECT
                head AS left_id, other AS right_id,
                count(*) AS count
            FROM each_pair
            GROUP BY head, other
            HAVING count(*) >= {{ min_count }}
        )
        SELECT left_id, right_id, counted.count
        FROM counted
        JOIN basketsql_items AS a ON a.code = left_id
        WHERE counted.count >= a.min_count
    ) AS counts
    JOIN basketsql_level_1 AS x ON x.itemset = counts.left_id
    JOIN basketsql_level_1 AS y ON y.itemset = counts.right_id
    WHERE counts.count >= x.min_count
),
basketsql_level_2 AS MATERIALIZED (
    SELECT * FROM basketsql_counted_2
    WHERE (
        SELECT CASE WHEN sum(amount) > 10000000 THEN error('level 2 shows more than max_itemsets (10,000,000) frequent itemsets; raise min_support or min_count, or lower max_length') ELSE true END
        FROM (
            SELECT 0 AS amount
            UNION ALL SELECT count(*) FROM basketsql_level_1
            UNION ALL SELECT count(*) FROM basketsql_counted_2
        ) AS amounts
    )
),
basketsql_found AS MATERIALIZED (
    SELECT segment, [item_1] AS codes, count FROM basketsql_level_1 WHERE min_count IS NOT NULL
    UNION ALL
    SELECT segment, [item_1, item_2] AS codes, count FROM basketsql_level_2 WHERE min_count IS NOT NULL
),
basketsql_fingerprints AS MATERIALIZED (
    SELECT list_aggregate(list_transform(codes, lambda element: hash(CAST(element AS BIGINT))), 'bit_xor') AS id, segment, codes, count, is_found
    FROM (
        SELECT segment, codes, count,
    true AS is_found
        FROM basketsql_found AS found
    ) AS itemsets
),
basketsql_lattice AS MATERIALIZED (
    SELECT id, segment, codes, count, is_found
    FROM (SELECT *, count(*) OVER (PARTITION BY id) AS alike FROM basketsql_fingerprints) AS checked
    WHERE CASE WHEN alike = 1 THEN true ELSE error('two itemsets share a fingerprint; use basketsql mine') END
),
basketsql_bands AS MATERIALIZED (
    SELECT segment, band, count(*) AS total FROM basketsql_checked_baskets GROUP BY segment, band
),
basketsql_item_counts AS MATERIALIZED (
    SELECT hash(CAST(code AS BIGINT)) AS id, band, count
    FROM (
        SELECT code, band, count(*) AS count
        FROM (SELECT band, doublings, unnest(codes) AS code FROM basketsql_checked_baskets WHERE band > 1) AS entries
        GROUP BY code, band
    ) AS counted
),
basketsql_tested AS MATERIALIZED (
    SELECT
        id, segment, length, count, max(expected) AS expected,
        min(CASE WHEN count <= expected THEN 0 ELSE
                CASE WHEN count > 0 THEN (count) * ln((count) / greatest(expected, 1e-9)) ELSE 0 END
                + CASE WHEN a - count > 0 THEN (a - count) * ln((a - count) / greatest(a - expected, 1e-9)) ELSE 0 END
                + CASE WHEN b - count > 0 THEN (b - count) * ln((b - count) / greatest(b - expected, 1e-9)) ELSE 0 END
                + CASE WHEN n - a - b + count > 0 THEN (n - a - b + count) * ln((n - a - b + count) / greatest(n - a - b + expected, 1e-9)) ELSE 0 END
            END) AS strength,
        min(CASE WHEN count <= raised THEN 0 ELSE
                CASE WHEN count > 0 THEN (count) * ln((count) / greatest(raised, 1e-9)) ELSE 0 END
                + CASE WHEN a - count > 0 THEN (a - count) * ln((a - count) / greatest(a - raised, 1e-9)) ELSE 0 END
                + CASE WHEN b - count > 0 THEN (b - count) * ln((b - count) / greatest(b - raised, 1e-9)) ELSE 0 END
                + CASE WHEN n - a - b + count > 0 THEN (n - a - b + count) * ln((n - a - b + count) / greatest(n - a - b + raised, 1e-9)) ELSE 0 END
            END) AS proof
    FROM (
        SELECT *, 1.1e0 * expected / (1 + 0.1e0 * expected / least(a, b)) AS raised FROM (
        WITH splits AS (
            SELECT id, segment, length, count, one, xor(id, one) AS other
            FROM (
                SELECT id, segment, 2 AS length, count, hash(CAST(codes[1] AS BIGINT)) AS one
                FROM (
            SELECT id, segment, codes, count FROM basketsql_lattice
            WHERE len(codes) BETWEEN 2 AND 2
        ) AS itemsets
            ) AS sides
        ),
        summed AS (
            SELECT
                splits.id, splits.segment, length, splits.count, one, other,
                sum(CAST(floor(1e9 * (CAST(x.count AS DOUBLE) * y.count / bands.total) + 0.5e0) AS BIGINT)) AS billionths
            FROM splits
            JOIN basketsql_item_counts AS x ON x.id = one AND x.band >= length
            -- Each key is made from both of those, or a planner with no statistics might join on the band alone.
            JOIN basketsql_item_counts AS y ON y.id = xor(splits.id, x.id) AND y.band = greatest(x.band, length)
            JOIN basketsql_bands AS bands ON CAST(bands.segment AS BIGINT) * 4294967296 + bands.band = CAST(splits.segment AS BIGINT) * 4294967296 + x.band
            GROUP BY splits.id, splits.segment, length, splits.count, one, other
        )
        SELECT
            summed.id, summed.segment, length, summed.count, x.count AS a, y.count AS b, total AS n,
            CAST(greatest(billionths, 1) AS DOUBLE) / 1e9 AS expected
        FROM summed
        JOIN basketsql_lattice AS x ON x.id = one
        JOIN basketsql_lattice AS y ON y.id = other
        JOIN basketsql_checked_keys AS segments ON segments.segment = summed.segment
    ) AS explanations
    ) AS with_margin
    GROUP BY id, segment, length, count
),
basketsql_passing AS MATERIALIZED (
    SELECT
        id, tested.segment, list_sort(codes, 'ASC') AS codes, tested.count, expected,
        strength / 1 AS strength, log_tests - proof / 1 AS log_p, 1 AS alike
    FROM basketsql_tested AS tested
    JOIN (
        WITH sizes AS (
            SELECT
                CAST(count(*) FILTER (WHERE NOT is_class) AS DOUBLE) AS n, count(*) FILTER (WHERE is_class) AS classes
            FROM (
                SELECT segment, false AS is_class FROM basketsql_items
                WHERE count >= greatest(lowest, 0)
            ) AS frequent
            GROUP BY segment
        )
        SELECT 2 AS length, ln(2 * greatest(1, sum(
            1 * greatest(n - 0, 0) / 1 * greatest(n - 1, 0) / 2
        ))) AS log_tests
        FROM sizes
    ) AS corrections USING (length)
    JOIN (SELECT id, codes FROM basketsql_lattice) AS lattice USING (id)
    WHERE log_tests - proof / 1 <= ln(CAST(1 AS DOUBLE) / 20)
),
{%- endif %}
{%- if engine in ['duckdb'] and not customer %}
basketsql_rules AS MATERIALIZED (
    SELECT
        itemset, antecedent, consequent, rules.segment,
        rules.count, antecedent_count, right_side.count AS consequent_count
    FROM (
        WITH proposed AS (
            SELECT itemset, segment, length, count, CAST(0 AS UBIGINT) AS prefix, last
            FROM (
                SELECT
                    id AS itemset, segment, len(codes) AS length, count,
                    unnest(CASE WHEN len(CASE WHEN is_found THEN codes END) > 1 THEN CASE WHEN is_found THEN codes END END) AS last
                FROM (
            SELECT * FROM basketsql_lattice AS tested WHERE id IN (SELECT id FROM basketsql_passing AS chosen)
        ) AS found
            ) AS members
        ),
        sided AS (
            SELECT *, xor(prefix, hash(CAST(last AS BIGINT))) AS consequent FROM proposed
        )
        SELECT sided.*, antecedent.id AS antecedent, antecedent.count AS antecedent_count
        FROM sided
        JOIN basketsql_lattice AS antecedent ON antecedent.id = xor(itemset, consequent)
        WHERE CAST(sided.count AS HUGEINT) * 1 >= CAST(antecedent.count AS HUGEINT) * 0
        LIMIT 1125899906842624
    ) AS rules
    JOIN basketsql_lattice AS right_side ON right_side.id = consequent
    WHERE true
),
basketsql_ranked AS MATERIALIZED (
    SELECT
        id AS itemset, segment, codes, count, expected, log_p, antecedent, consequent, antecedent_count, consequent_count,
        strength, alike,
        CAST(row_number() OVER (PARTITION BY segment ORDER BY strength DESC, codes ASC) AS INTEGER) AS rank
    FROM (
        SELECT
            id, segment, codes, count, expected, strength, log_p, alike,
            antecedent, consequent, antecedent_count, consequent_count
        FROM (
            SELECT
                passing.*, antecedent, consequent, antecedent_count, consequent_count,
                row_number() OVER (
                    PARTITION BY itemset
                    ORDER BY len(side.codes) ASC, antecedent_count ASC, list_sort(side.codes, 'ASC') DESC
                ) AS place
            FROM basketsql_rules AS rules
            JOIN basketsql_passing AS passing ON passing.id = rules.itemset
            JOIN basketsql_lattice AS side ON side.id = consequent
        ) AS ranked
        WHERE place = 1
    ) AS findings
),
{%- endif %}
{%- if engine in ['duckdb'] and not segment and not customer %}
basketsql_as_rules AS MATERIALIZED (
    WITH used AS MATERIALIZED (
        SELECT id, codes
        FROM basketsql_lattice
        WHERE id IN (SELECT unnest([antecedent, consequent]) FROM basketsql_ranked)
    ),
    sides AS MATERIALIZED (
        SELECT
            id, list_select(items_by_id, ids) AS items
            , array_to_string(list_select(names_by_id, ids), ', ') AS text
            , array_to_string(list_select(tokens_by_id, ids), '') AS tokens
        FROM (SELECT *, list_sort(list_select(ids_by_code, codes), 'ASC') AS ids FROM used AS coded, basketsql_lookups) AS sorted
    )
    SELECT
        md5(concat('|', x.tokens, '|', y.tokens)) AS rule_id,
        x.text || ' => ' || y.text AS rule,
        x.items AS antecedent,
        y.items AS consequent,
        rules.count,
        antecedent_count,
        consequent_count,
        total AS total_baskets,
        CAST(rules.count AS DOUBLE) / total AS support,
        CAST(rules.count AS DOUBLE) / antecedent_count AS confidence,
        (CAST(rules.count AS DOUBLE) * total) / (CAST(antecedent_count AS DOUBLE) * consequent_count) AS lift,
        (CAST(rules.count AS DOUBLE) + 1.9208e0
            - 1.96e0 * sqrt(rules.count * (CAST(antecedent_count - rules.count AS DOUBLE) / antecedent_count) + 0.9604e0))
            / (CAST(antecedent_count AS DOUBLE) + 3.8416e0) / (CAST(consequent_count AS DOUBLE) / total) AS lift_low,
        (CAST(rules.count AS DOUBLE) * total - CAST(antecedent_count AS DOUBLE) * consequent_count) / total
            / total AS leverage,
        CASE
            WHEN consequent_count = total THEN NULL
            WHEN rules.count = antecedent_count THEN CAST('Infinity' AS DOUBLE)
            ELSE CAST(total - consequent_count AS DOUBLE) * antecedent_count
                / (CAST(antecedent_count - rules.count AS DOUBLE) * total)
        END AS conviction
        , rules.itemset AS basketsql_itemset, x.text AS antecedent_text, y.text AS consequent_text
    FROM basketsql_ranked AS rules
    JOIN sides AS x ON x.id = rules.antecedent
    JOIN sides AS y ON y.id = rules.consequent
    JOIN basketsql_checked_keys AS segments ON segments.segment = rules.segment
),
basketsql_result AS MATERIALIZED (
    WITH spelled AS (
        SELECT itemset, array_to_string(list(coalesce(CAST(length(CAST(item_text AS VARCHAR)) AS VARCHAR) || ':' || CAST(item_text AS VARCHAR), '-') ORDER BY item_text ASC), '') AS tokens
        FROM (SELECT itemset, unnest(codes) AS code FROM basketsql_ranked AS findings) AS members
        JOIN (SELECT code, item_id FROM basketsql_codes) AS ids USING (code)
        JOIN basketsql_names AS names USING (item_id)
        GROUP BY itemset
    )
    SELECT
        findings.rank, rule_id, rule, rules.antecedent, rules.consequent, rules.count, confidence, lift,
        list_sort(list_concat(rules.antecedent, rules.consequent), 'ASC') AS items,
        findings.expected,
        rules.count / findings.expected AS adjusted_lift,
        rules.count - findings.expected AS excess,
        -- A DOUBLE cannot hold a much smaller number.
        exp(greatest(findings.log_p, -700)) AS p_value
        , md5(concat('|', spelled.tokens)) AS finding_id
        , antecedent_text AS antecedent_text
        , consequent_text AS consequent_text
    FROM basketsql_as_rules AS rules
    JOIN basketsql_ranked AS findings
        ON findings.itemset = rules.basketsql_itemset
    JOIN spelled ON spelled.itemset = findings.itemset
)
{%- endif %}
{%- if engine in ['duckdb'] and not segment and customer %}
basketsql_basket_customers AS MATERIALIZED (
    WITH pairs AS (
        SELECT DISTINCT basket, customer FROM (
        SELECT basket, rows.*
        FROM basketsql_rows AS rows
        JOIN basketsql_checked_keys AS segments ON true
        JOIN basketsql_checked_baskets AS baskets ON baskets.segment = segments.segment AND rows.key_1 = baskets.key_1
    ) AS rows WHERE customer IS NOT NULL
    )
    SELECT basket, number AS customer
    FROM pairs
    JOIN (
        SELECT customer, CAST(row_number() OVER () AS INTEGER) AS number FROM pairs GROUP BY customer
    ) AS numbers USING (customer)
),
{%- endif %}
{%- if engine in ['duckdb'] and segment and customer %}
basketsql_basket_customers AS MATERIALIZED (
    WITH pairs AS (
        SELECT DISTINCT basket, customer FROM (
        SELECT basket, rows.*
        FROM basketsql_rows AS rows
        JOIN basketsql_checked_keys AS segments ON true AND rows.segment_1 IS NOT DISTINCT FROM segments.segment_1
        JOIN basketsql_checked_baskets AS baskets ON baskets.segment = segments.segment AND rows.key_1 = baskets.key_1
    ) AS rows WHERE customer IS NOT NULL
    )
    SELECT basket, number AS customer
    FROM pairs
    JOIN (
        SELECT customer, CAST(row_number() OVER () AS INTEGER) AS number FROM pairs GROUP BY customer
    ) AS numbers USING (customer)
),
{%- endif %}
{%- if engine in ['duckdb'] and customer %}
basketsql_wanted AS MATERIALIZED (
    SELECT
        id AS itemset, CAST(row_number() OVER sorted AS INTEGER) AS id, codes,
        CAST((((sum(count) OVER sorted) - count) // 1152921504606846976) AS INTEGER) AS batch
    FROM (SELECT id, list_sort(codes, 'ASC') AS codes, count FROM basketsql_passing AS found) AS itemsets
    WINDOW sorted AS (ORDER BY codes[1] ASC, id ASC)
),
basketsql_occurrences AS MATERIALIZED (
    SELECT id, basket
    FROM (
        -- An item alone is its pair with itself.
        SELECT basket, first, unnest(codes[(place - 1) + 1:]) AS last
        FROM (SELECT basket, codes, unnest(codes) AS first, unnest(range(1, len(codes) + 1)) AS place FROM basketsql_checked_baskets) AS entries
        WHERE first IN (SELECT first FROM (SELECT unnest(list(small), recursive := true) FROM (SELECT id, codes[1] AS first, codes[len(codes)] AS last FROM basketsql_wanted) AS small) AS wanted)
    ) AS pairs
    JOIN (SELECT unnest(list(small), recursive := true) FROM (SELECT id, codes[1] AS first, codes[len(codes)] AS last FROM basketsql_wanted) AS small) AS wanted USING (first, last)
),
basketsql_repeats AS MATERIALIZED (
    SELECT itemset AS id, alike
    FROM (
        SELECT id, CAST(sum(CASE WHEN customer IS NULL THEN times ELSE times * times END) AS DOUBLE) / sum(times) AS alike
        FROM (
            SELECT id, customer, count(*) AS times
            FROM basketsql_occurrences LEFT JOIN basketsql_basket_customers USING (basket)
            GROUP BY id, customer
        ) AS by_customer
        GROUP BY id
    ) AS summed
    JOIN basketsql_wanted USING (id)
),
basketsql_passing2 AS MATERIALIZED (
    SELECT
        id, tested.segment, list_sort(codes, 'ASC') AS codes, tested.count, expected,
        strength / alike AS strength, log_tests - proof / alike AS log_p, alike AS alike
    FROM basketsql_tested AS tested
    JOIN (
        WITH sizes AS (
            SELECT
                CAST(count(*) FILTER (WHERE NOT is_class) AS DOUBLE) AS n, count(*) FILTER (WHERE is_class) AS classes
            FROM (
                SELECT segment, false AS is_class FROM basketsql_items
                WHERE count >= greatest(lowest, 0)
            ) AS frequent
            GROUP BY segment
        )
        SELECT 2 AS length, ln(2 * greatest(1, sum(
            1 * greatest(n - 0, 0) / 1 * greatest(n - 1, 0) / 2
        ))) AS log_tests
        FROM sizes
    ) AS corrections USING (length)
    JOIN (SELECT id, codes FROM basketsql_lattice) AS lattice USING (id)
    JOIN basketsql_repeats USING (id)
    WHERE log_tests - proof / alike <= ln(CAST(1 AS DOUBLE) / 20)
),
basketsql_customers AS MATERIALIZED (
    SELECT
        itemset, coalesce(customers, 0) AS customers
    FROM (SELECT * FROM basketsql_wanted WHERE id BETWEEN 1 AND 2147483647) AS batch
    LEFT JOIN (
        -- A bit for each customer: twice as fast as count(DISTINCT).
        SELECT id, CAST(sum(CAST(bit_count(word) AS SMALLINT)) AS BIGINT) AS customers
        FROM (
            SELECT id, bit_or(bit) AS word
            FROM basketsql_occurrences
            JOIN (
                SELECT basket, (customer // 63) AS place, (CAST(1 AS BIGINT) << CAST(customer % 63 AS INTEGER)) AS bit
                FROM basketsql_basket_customers
            ) AS bits USING (basket)
            GROUP BY id, place
        ) AS words
        GROUP BY id
    ) AS customer_counts USING (id)
),
basketsql_rules AS MATERIALIZED (
    SELECT
        itemset, antecedent, consequent, rules.segment,
        rules.count, antecedent_count, right_side.count AS consequent_count
    FROM (
        WITH proposed AS (
            SELECT itemset, segment, length, count, CAST(0 AS UBIGINT) AS prefix, last
            FROM (
                SELECT
                    id AS itemset, segment, len(codes) AS length, count,
                    unnest(CASE WHEN len(CASE WHEN is_found THEN codes END) > 1 THEN CASE WHEN is_found THEN codes END END) AS last
                FROM (
            SELECT * FROM basketsql_lattice AS tested WHERE id IN (SELECT id FROM basketsql_passing2 AS chosen)
        ) AS found
            ) AS members
        ),
        sided AS (
            SELECT *, xor(prefix, hash(CAST(last AS BIGINT))) AS consequent FROM proposed
        )
        SELECT sided.*, antecedent.id AS antecedent, antecedent.count AS antecedent_count
        FROM sided
        JOIN basketsql_lattice AS antecedent ON antecedent.id = xor(itemset, consequent)
        WHERE CAST(sided.count AS HUGEINT) * 1 >= CAST(antecedent.count AS HUGEINT) * 0
        LIMIT 1125899906842624
    ) AS rules
    JOIN basketsql_lattice AS right_side ON right_side.id = consequent
    WHERE true
),
basketsql_ranked AS MATERIALIZED (
    SELECT
        id AS itemset, segment, codes, count, expected, log_p, antecedent, consequent, antecedent_count, consequent_count,
        strength, alike,
        CAST(row_number() OVER (PARTITION BY segment ORDER BY strength DESC, codes ASC) AS INTEGER) AS rank
    FROM (
        SELECT
            id, segment, codes, count, expected, strength, log_p, alike,
            antecedent, consequent, antecedent_count, consequent_count
        FROM (
            SELECT
                passing.*, antecedent, consequent, antecedent_count, consequent_count,
                row_number() OVER (
                    PARTITION BY itemset
                    ORDER BY len(side.codes) ASC, antecedent_count ASC, list_sort(side.codes, 'ASC') DESC
                ) AS place
            FROM basketsql_rules AS rules
            JOIN basketsql_passing2 AS passing ON passing.id = rules.itemset
            JOIN basketsql_lattice AS side ON side.id = consequent
        ) AS ranked
        WHERE place = 1
    ) AS findings
),
{%- endif %}
{%- if engine in ['duckdb'] and not segment and customer %}
basketsql_as_rules AS MATERIALIZED (
    WITH used AS MATERIALIZED (
        SELECT id, codes
        FROM basketsql_lattice
        WHERE id IN (SELECT unnest([antecedent, consequent]) FROM basketsql_ranked)
    ),
    sides AS MATERIALIZED (
        SELECT
            id, list_select(items_by_id, ids) AS items
            , array_to_string(list_select(names_by_id, ids), ', ') AS text
            , array_to_string(list_select(tokens_by_id, ids), '') AS tokens
        FROM (SELECT *, list_sort(list_select(ids_by_code, codes), 'ASC') AS ids FROM used AS coded, basketsql_lookups) AS sorted
    )
    SELECT
        md5(concat('|', x.tokens, '|', y.tokens)) AS rule_id,
        x.text || ' => ' || y.text AS rule,
        x.items AS antecedent,
        y.items AS consequent,
        rules.count,
        antecedent_count,
        consequent_count,
        total AS total_baskets,
        CAST(rules.count AS DOUBLE) / total AS support,
        CAST(rules.count AS DOUBLE) / antecedent_count AS confidence,
        (CAST(rules.count AS DOUBLE) * total) / (CAST(antecedent_count AS DOUBLE) * consequent_count) AS lift,
        (CAST(rules.count AS DOUBLE) + 1.9208e0
            - 1.96e0 * sqrt(rules.count * (CAST(antecedent_count - rules.count AS DOUBLE) / antecedent_count) + 0.9604e0))
            / (CAST(antecedent_count AS DOUBLE) + 3.8416e0) / (CAST(consequent_count AS DOUBLE) / total) AS lift_low,
        (CAST(rules.count AS DOUBLE) * total - CAST(antecedent_count AS DOUBLE) * consequent_count) / total
            / total AS leverage,
        CASE
            WHEN consequent_count = total THEN NULL
            WHEN rules.count = antecedent_count THEN CAST('Infinity' AS DOUBLE)
            ELSE CAST(total - consequent_count AS DOUBLE) * antecedent_count
                / (CAST(antecedent_count - rules.count AS DOUBLE) * total)
        END AS conviction
        , customers
        , rules.itemset AS basketsql_itemset, x.text AS antecedent_text, y.text AS consequent_text
    FROM basketsql_ranked AS rules
    JOIN sides AS x ON x.id = rules.antecedent
    JOIN sides AS y ON y.id = rules.consequent
    JOIN basketsql_checked_keys AS segments ON segments.segment = rules.segment
    JOIN basketsql_customers AS evidence ON evidence.itemset = rules.itemset
),
basketsql_result AS MATERIALIZED (
    WITH spelled AS (
        SELECT itemset, array_to_string(list(coalesce(CAST(length(CAST(item_text AS VARCHAR)) AS VARCHAR) || ':' || CAST(item_text AS VARCHAR), '-') ORDER BY item_text ASC), '') AS tokens
        FROM (SELECT itemset, unnest(codes) AS code FROM basketsql_ranked AS findings) AS members
        JOIN (SELECT code, item_id FROM basketsql_codes) AS ids USING (code)
        JOIN basketsql_names AS names USING (item_id)
        GROUP BY itemset
    )
    SELECT
        findings.rank, rule_id, rule, rules.antecedent, rules.consequent, rules.count, confidence, lift,
        list_sort(list_concat(rules.antecedent, rules.consequent), 'ASC') AS items,
        findings.expected,
        rules.count / findings.expected AS adjusted_lift,
        rules.count - findings.expected AS excess,
        -- A DOUBLE cannot hold a much smaller number.
        exp(greatest(findings.log_p, -700)) AS p_value
        , rules.customers
        , md5(concat('|', spelled.tokens)) AS finding_id
        , antecedent_text AS antecedent_text
        , consequent_text AS consequent_text
    FROM basketsql_as_rules AS rules
    JOIN basketsql_ranked AS findings
        ON findings.itemset = rules.basketsql_itemset
    JOIN spelled ON spelled.itemset = findings.itemset
)
{%- endif %}
{%- if engine in ['postgres'] and not segment and not customer %}
basketsql_rows AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT
            CASE
                WHEN pg_typeof(key_1) IN ('real', 'double precision', 'numeric')
                    AND lower((CAST(key_1 AS TEXT) COLLATE "C")) IN ('nan', '-nan') THEN NULL
                ELSE key_1
            END AS key_1,
            CASE
                WHEN pg_typeof(item) IN ('real', 'double precision', 'numeric')
                    AND lower((CAST(item AS TEXT) COLLATE "C")) IN ('nan', '-nan') THEN NULL
                ELSE item
            END AS item,
            CASE
                WHEN pg_typeof(label) IN ('real', 'double precision', 'numeric')
                    AND lower((CAST(label AS TEXT) COLLATE "C")) IN ('nan', '-nan') THEN NULL
                ELSE label
            END AS label,
            gives_item
        FROM (
            SELECT
                ({{ basket }}) AS key_1,
                ({{ item }}) AS item,
                ({{ label }}) AS label,
                true AS gives_item
            FROM {{ source }}
            WHERE true
        ) AS given
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and not segment and customer %}
basketsql_rows AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT
            CASE
                WHEN pg_typeof(key_1) IN ('real', 'double precision', 'numeric')
                    AND lower((CAST(key_1 AS TEXT) COLLATE "C")) IN ('nan', '-nan') THEN NULL
                ELSE key_1
            END AS key_1,
            CASE
                WHEN pg_typeof(item) IN ('real', 'double precision', 'numeric')
                    AND lower((CAST(item AS TEXT) COLLATE "C")) IN ('nan', '-nan') THEN NULL
                ELSE item
            END AS item,
            CASE
                WHEN pg_typeof(label) IN ('real', 'double precision', 'numeric')
                    AND lower((CAST(label AS TEXT) COLLATE "C")) IN ('nan', '-nan') THEN NULL
                ELSE label
            END AS label,
            CASE
                WHEN pg_typeof(customer) IN ('real', 'double precision', 'numeric')
                    AND lower((CAST(customer AS TEXT) COLLATE "C")) IN ('nan', '-nan') THEN NULL
                ELSE customer
            END AS customer,
            gives_item
        FROM (
            SELECT
                ({{ basket }}) AS key_1,
                ({{ item }}) AS item,
                ({{ label }}) AS label,
                ({{ customer }}) AS customer,
                true AS gives_item
            FROM {{ source }}
            WHERE true
        ) AS given
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and not segment %}
basketsql_segments AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH baskets AS (
            SELECT key_1 IS NOT NULL AS has_key, count(*) AS rows
            FROM basketsql_rows AS rows
            GROUP BY key_1
        )
        SELECT
            1 AS segment,
            count(*) FILTER (WHERE has_key) AS total,
            coalesce(sum(rows), 0) AS rows,
            coalesce(sum(rows) FILTER (WHERE NOT has_key), 0) AS skipped
        FROM baskets
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_counts AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH counted AS (
            SELECT item, min(kind) AS kind, max(kind) AS last_kind, count(*) AS rows, count(*) AS count
            FROM (
            SELECT
                key_1, label,
                item AS item, 0 AS kind
            FROM basketsql_rows AS rows
            WHERE key_1 IS NOT NULL AND gives_item
        ) AS entries
            GROUP BY item
        )
        SELECT
            counted.*, CASE
            WHEN pg_typeof(counted.item) = 'timestamptz'::regtype THEN ((CAST(translate(CAST(to_json(((CAST(CAST(to_json(counted.item) #>> '{}' AS TIMESTAMPTZ) AS TIMESTAMPTZ)) AT TIME ZONE 'UTC')) AS TEXT), 'T"', ' ') AS TEXT) COLLATE "C") || CASE WHEN isfinite(CAST(CAST(to_json(counted.item) #>> '{}' AS TIMESTAMPTZ) AS TIMESTAMPTZ)) THEN '+00' ELSE '' END)
            ELSE (CAST(counted.item AS TEXT) COLLATE "C")
        END AS item_text,
            labels.value AS label, segments.segment, segments.total
        FROM counted
        JOIN basketsql_segments AS segments ON true
        LEFT JOIN (
            SELECT item, value
            FROM (
                SELECT *, row_number() OVER (PARTITION BY item ORDER BY times DESC, value DESC) AS place
                FROM (
                    SELECT item, (CAST(label AS TEXT) COLLATE "C") AS value, count(*) AS times
                    FROM (
            SELECT
                key_1, label,
                item AS item, 0 AS kind
            FROM basketsql_rows AS rows
            WHERE key_1 IS NOT NULL AND gives_item
        ) AS rows
                    WHERE label IS NOT NULL
                    GROUP BY 1, 2
                ) AS counted
            ) AS ranked
            WHERE place = 1
        ) AS labels ON labels.item = counted.item
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_codes AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH judged AS (
            SELECT
                counts.*,
                greatest({{ min_count }}, coalesce(
                    greatest(
                        CAST(div(CAST(total AS NUMERIC) * 0 + 1 - 1, 1) AS BIGINT),
                        0
                    )
                )) AS needed,
                true AS may_lead
            FROM basketsql_counts AS counts
            WHERE item IS NOT NULL AND NOT false
        ),
        lowest AS (
            SELECT segment, min(needed) AS lowest FROM judged WHERE may_lead AND count >= needed GROUP BY segment
        )
        SELECT
            CAST(
                row_number() OVER (
                    ORDER BY segment ASC, NOT may_lead ASC, needed ASC, count ASC, CASE WHEN pg_typeof(item) IN ('text', 'varchar', 'bpchar') THEN (CAST(item AS TEXT) COLLATE "C") END, item ASC
                ) AS INTEGER
            ) AS code,
            CAST(dense_rank() OVER (ORDER BY CASE WHEN pg_typeof(item) IN ('text', 'varchar', 'bpchar') THEN (CAST(item AS TEXT) COLLATE "C") END, item ASC) AS INTEGER) AS item_id,
            segment, item, total, lowest,
            CASE WHEN may_lead THEN needed END AS needed_as_head,
            true AND kind <> -1 AS may_be_left,
            true AS may_be_right,
            false AS is_sought
        FROM judged
        JOIN lowest USING (segment)
        WHERE count >= lowest
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and segment and not customer %}
basketsql_rows AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT
            CASE
                WHEN pg_typeof(key_1) IN ('real', 'double precision', 'numeric')
                    AND lower((CAST(key_1 AS TEXT) COLLATE "C")) IN ('nan', '-nan') THEN NULL
                ELSE key_1
            END AS key_1,
            CASE
                WHEN pg_typeof(item) IN ('real', 'double precision', 'numeric')
                    AND lower((CAST(item AS TEXT) COLLATE "C")) IN ('nan', '-nan') THEN NULL
                ELSE item
            END AS item,
            CASE
                WHEN pg_typeof(label) IN ('real', 'double precision', 'numeric')
                    AND lower((CAST(label AS TEXT) COLLATE "C")) IN ('nan', '-nan') THEN NULL
                ELSE label
            END AS label,
            CASE
                WHEN pg_typeof(segment_1) IN ('real', 'double precision', 'numeric')
                    AND lower((CAST(segment_1 AS TEXT) COLLATE "C")) IN ('nan', '-nan') THEN NULL
                ELSE segment_1
            END AS segment_1,
            gives_item
        FROM (
            SELECT
                ({{ basket }}) AS key_1,
                ({{ item }}) AS item,
                ({{ label }}) AS label,
                (({{ segment }})) AS segment_1,
                true AS gives_item
            FROM {{ source }}
            WHERE true
        ) AS given
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and segment and customer %}
basketsql_rows AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT
            CASE
                WHEN pg_typeof(key_1) IN ('real', 'double precision', 'numeric')
                    AND lower((CAST(key_1 AS TEXT) COLLATE "C")) IN ('nan', '-nan') THEN NULL
                ELSE key_1
            END AS key_1,
            CASE
                WHEN pg_typeof(item) IN ('real', 'double precision', 'numeric')
                    AND lower((CAST(item AS TEXT) COLLATE "C")) IN ('nan', '-nan') THEN NULL
                ELSE item
            END AS item,
            CASE
                WHEN pg_typeof(label) IN ('real', 'double precision', 'numeric')
                    AND lower((CAST(label AS TEXT) COLLATE "C")) IN ('nan', '-nan') THEN NULL
                ELSE label
            END AS label,
            CASE
                WHEN pg_typeof(customer) IN ('real', 'double precision', 'numeric')
                    AND lower((CAST(customer AS TEXT) COLLATE "C")) IN ('nan', '-nan') THEN NULL
                ELSE customer
            END AS customer,
            CASE
                WHEN pg_typeof(segment_1) IN ('real', 'double precision', 'numeric')
                    AND lower((CAST(segment_1 AS TEXT) COLLATE "C")) IN ('nan', '-nan') THEN NULL
                ELSE segment_1
            END AS segment_1,
            gives_item
        FROM (
            SELECT
                ({{ basket }}) AS key_1,
                ({{ item }}) AS item,
                ({{ label }}) AS label,
                ({{ customer }}) AS customer,
                (({{ segment }})) AS segment_1,
                true AS gives_item
            FROM {{ source }}
            WHERE true
        ) AS given
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and segment %}
basketsql_segments AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH baskets AS (
            SELECT segment_1, key_1 IS NOT NULL AS has_key, count(*) AS rows
            FROM basketsql_rows AS rows
            GROUP BY segment_1, key_1
        )
        SELECT
            CAST(row_number() OVER (ORDER BY segment_1 ASC)
                AS INTEGER) AS segment,
            segment_1,
            count(*) FILTER (WHERE has_key) AS total,
            coalesce(sum(rows), 0) AS rows,
            coalesce(sum(rows) FILTER (WHERE NOT has_key), 0) AS skipped
        FROM baskets
        GROUP BY segment_1
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_counts AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH counted AS (
            SELECT segment_1, item, min(kind) AS kind, max(kind) AS last_kind, count(*) AS rows, count(*) AS count
            FROM (
            SELECT
                segment_1, key_1, label,
                item AS item, 0 AS kind
            FROM basketsql_rows AS rows
            WHERE key_1 IS NOT NULL AND gives_item
        ) AS entries
            GROUP BY segment_1, item
        )
        SELECT
            counted.*, CASE
            WHEN pg_typeof(counted.item) = 'timestamptz'::regtype THEN ((CAST(translate(CAST(to_json(((CAST(CAST(to_json(counted.item) #>> '{}' AS TIMESTAMPTZ) AS TIMESTAMPTZ)) AT TIME ZONE 'UTC')) AS TEXT), 'T"', ' ') AS TEXT) COLLATE "C") || CASE WHEN isfinite(CAST(CAST(to_json(counted.item) #>> '{}' AS TIMESTAMPTZ) AS TIMESTAMPTZ)) THEN '+00' ELSE '' END)
            ELSE (CAST(counted.item AS TEXT) COLLATE "C")
        END AS item_text,
            labels.value AS label, segments.segment, segments.total
        FROM counted
        JOIN basketsql_segments AS segments ON true AND ARRAY[counted.segment_1] = ARRAY[segments.segment_1]
        LEFT JOIN (
            SELECT item, value
            FROM (
                SELECT *, row_number() OVER (PARTITION BY item ORDER BY times DESC, value DESC) AS place
                FROM (
                    SELECT item, (CAST(label AS TEXT) COLLATE "C") AS value, count(*) AS times
                    FROM (
            SELECT
                segment_1, key_1, label,
                item AS item, 0 AS kind
            FROM basketsql_rows AS rows
            WHERE key_1 IS NOT NULL AND gives_item
        ) AS rows
                    WHERE label IS NOT NULL
                    GROUP BY 1, 2
                ) AS counted
            ) AS ranked
            WHERE place = 1
        ) AS labels ON labels.item = counted.item
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_codes AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH judged AS (
            SELECT
                counts.*,
                greatest({{ min_count }}, coalesce(
                    greatest(
                        CAST(div(CAST(total AS NUMERIC) * 0 + 1 - 1, 1) AS BIGINT),
                        0
                    )
                )) AS needed,
                true AS may_lead
            FROM basketsql_counts AS counts
            WHERE item IS NOT NULL AND NOT false
        ),
        lowest AS (
            SELECT segment, min(needed) AS lowest FROM judged WHERE may_lead AND count >= needed GROUP BY segment
        )
        SELECT
            CAST(
                row_number() OVER (
                    ORDER BY segment ASC, NOT may_lead ASC, needed ASC, count ASC, CASE WHEN pg_typeof(item) IN ('text', 'varchar', 'bpchar') THEN (CAST(item AS TEXT) COLLATE "C") END, item ASC
                ) AS INTEGER
            ) AS code,
            CAST(dense_rank() OVER (ORDER BY CASE WHEN pg_typeof(item) IN ('text', 'varchar', 'bpchar') THEN (CAST(item AS TEXT) COLLATE "C") END, item ASC) AS INTEGER) AS item_id,
            segment, segment_1, item, total, lowest,
            CASE WHEN may_lead THEN needed END AS needed_as_head,
            true AND kind <> -1 AS may_be_left,
            true AS may_be_right,
            false AS is_sought
        FROM judged
        JOIN lowest USING (segment)
        WHERE count >= lowest
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] %}
basketsql_names AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH coded AS (
            SELECT DISTINCT item_id, item FROM basketsql_codes
        ),
        labelled AS (
            SELECT item, item_text, coalesce(max(label), item_text) AS label
            FROM basketsql_counts
            WHERE item IS NOT NULL
            GROUP BY item, item_text
        )
        SELECT item_id, item, item_text, label, name
        FROM coded
        JOIN (
            SELECT *, CASE WHEN count(*) OVER (PARTITION BY label) > 1 THEN concat(label, ' [', item_text, ']') ELSE label END AS name FROM labelled
        ) AS named USING (item)
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and not segment %}
basketsql_all_codes AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT
            counts.segment, counts.item,
            coalesce(codes.code, -CAST(row_number() OVER () AS INTEGER)) AS code
        FROM basketsql_counts AS counts
        LEFT JOIN basketsql_codes AS codes ON codes.segment = counts.segment AND codes.item = counts.item
        WHERE counts.item IS NOT NULL
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and not segment and not customer %}
basketsql_baskets AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH gathered AS (
            SELECT 1 AS segment, key_1, array_agg(DISTINCT code ORDER BY code) AS codes
            FROM (
            SELECT codes.segment, key_1, code
            FROM (
                SELECT
                    key_1, label,
                    item AS item, 0 AS kind
                FROM basketsql_rows AS rows
                WHERE key_1 IS NOT NULL AND gives_item
            ) AS entries
            JOIN basketsql_all_codes AS codes ON codes.item = entries.item
        ) AS entries
            WHERE true
            GROUP BY key_1
        )
        SELECT
            segment, CAST(0 AS SMALLINT) AS doublings,
            CAST(CASE
                WHEN cardinality(codes) < 9 THEN cardinality(codes)
                ELSE 9 + floor(ln(CAST(cardinality(codes) AS DOUBLE PRECISION) / 9) / ln(CAST(1.2 AS DOUBLE PRECISION)))
            END AS INTEGER) AS band,
            ARRAY(
            SELECT element FROM unnest(codes) WITH ORDINALITY AS elements (element, place)
            WHERE element > 0 ORDER BY place
        ) AS codes
        FROM (SELECT segment, key_1, codes AS codes FROM gathered) AS tidied
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and segment %}
basketsql_all_codes AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT
            counts.segment, counts.segment_1, counts.item,
            coalesce(codes.code, -CAST(row_number() OVER () AS INTEGER)) AS code
        FROM basketsql_counts AS counts
        LEFT JOIN basketsql_codes AS codes ON codes.segment = counts.segment AND codes.item = counts.item
        WHERE counts.item IS NOT NULL
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and segment and not customer %}
basketsql_baskets AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH gathered AS (
            SELECT segment, key_1, array_agg(DISTINCT code ORDER BY code) AS codes
            FROM (
            SELECT codes.segment, key_1, code
            FROM (
                SELECT
                    segment_1, key_1, label,
                    item AS item, 0 AS kind
                FROM basketsql_rows AS rows
                WHERE key_1 IS NOT NULL AND gives_item
            ) AS entries
            JOIN basketsql_all_codes AS codes ON codes.item = entries.item AND ARRAY[codes.segment_1] = ARRAY[entries.segment_1]
        ) AS entries
            WHERE true
            GROUP BY segment, key_1
        )
        SELECT
            segment, CAST(0 AS SMALLINT) AS doublings,
            CAST(CASE
                WHEN cardinality(codes) < 9 THEN cardinality(codes)
                ELSE 9 + floor(ln(CAST(cardinality(codes) AS DOUBLE PRECISION) / 9) / ln(CAST(1.2 AS DOUBLE PRECISION)))
            END AS INTEGER) AS band,
            ARRAY(
            SELECT element FROM unnest(codes) WITH ORDINALITY AS elements (element, place)
            WHERE element > 0 ORDER BY place
        ) AS codes
        FROM (SELECT segment, key_1, codes AS codes FROM gathered) AS tidied
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and not customer %}
basketsql_checked_baskets AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT * FROM basketsql_baskets WHERE (SELECT CASE WHEN max(cardinality(codes)) > {{ max_basket_size }} THEN CAST((SELECT 'a basket has more than max_basket_size ({{ max_basket_size }}) frequent items') AS BOOLEAN) ELSE true END FROM basketsql_baskets)
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and not segment and customer %}
basketsql_baskets AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH gathered AS (
            SELECT 1 AS segment, key_1, array_agg(DISTINCT code ORDER BY code) AS codes
            FROM (
            SELECT codes.segment, key_1, code
            FROM (
                SELECT
                    key_1, label,
                    item AS item, 0 AS kind
                FROM basketsql_rows AS rows
                WHERE key_1 IS NOT NULL AND gives_item
            ) AS entries
            JOIN basketsql_all_codes AS codes ON codes.item = entries.item
        ) AS entries
            WHERE true
            GROUP BY key_1
        )
        SELECT
            segment, key_1, CAST(0 AS SMALLINT) AS doublings,
            CAST(CASE
                WHEN cardinality(codes) < 9 THEN cardinality(codes)
                ELSE 9 + floor(ln(CAST(cardinality(codes) AS DOUBLE PRECISION) / 9) / ln(CAST(1.2 AS DOUBLE PRECISION)))
            END AS INTEGER) AS band,
            ARRAY(
            SELECT element FROM unnest(codes) WITH ORDINALITY AS elements (element, place)
            WHERE element > 0 ORDER BY place
        ) AS codes
        FROM (SELECT segment, key_1, codes AS codes FROM gathered) AS tidied
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and segment and customer %}
basketsql_baskets AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH gathered AS (
            SELECT segment, key_1, array_agg(DISTINCT code ORDER BY code) AS codes
            FROM (
            SELECT codes.segment, key_1, code
            FROM (
                SELECT
                    segment_1, key_1, label,
                    item AS item, 0 AS kind
                FROM basketsql_rows AS rows
                WHERE key_1 IS NOT NULL AND gives_item
            ) AS entries
            JOIN basketsql_all_codes AS codes ON codes.item = entries.item AND ARRAY[codes.segment_1] = ARRAY[entries.segment_1]
        ) AS entries
            WHERE true
            GROUP BY segment, key_1
        )
        SELECT
            segment, key_1, CAST(0 AS SMALLINT) AS doublings,
            CAST(CASE
                WHEN cardinality(codes) < 9 THEN cardinality(codes)
                ELSE 9 + floor(ln(CAST(cardinality(codes) AS DOUBLE PRECISION) / 9) / ln(CAST(1.2 AS DOUBLE PRECISION)))
            END AS INTEGER) AS band,
            ARRAY(
            SELECT element FROM unnest(codes) WITH ORDINALITY AS elements (element, place)
            WHERE element > 0 ORDER BY place
        ) AS codes
        FROM (SELECT segment, key_1, codes AS codes FROM gathered) AS tidied
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and customer %}
basketsql_numbered AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT row_number() OVER () AS basket, * FROM basketsql_baskets
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_checked_baskets AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT * FROM basketsql_numbered WHERE (SELECT CASE WHEN max(cardinality(codes)) > {{ max_basket_size }} THEN CAST((SELECT 'a basket has more than max_basket_size ({{ max_basket_size }}) frequent items') AS BOOLEAN) ELSE true END FROM basketsql_numbered)
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] %}
basketsql_items AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH placed AS (
            -- A row for each item of each basket.
            SELECT doublings, cardinality(codes) AS size, unnest(codes) AS code, generate_subscripts(codes, 1) AS place FROM basketsql_checked_baskets
        ),
        counted AS (
            SELECT code, count(*) AS count, count(*) AS rows, CAST(sum(size - place) AS BIGINT) AS pairs,
                max(size - place) + 1 AS longest, bit_count(CAST(bit_or((CAST(1 AS BIGINT) << CAST(doublings AS INTEGER))) AS BIT(64))) AS weights
            FROM placed
            GROUP BY code
        )
        SELECT
            codes.*, CASE WHEN count >= needed_as_head THEN needed_as_head END AS min_count,
            count, rows, pairs, longest, weights
        FROM basketsql_codes AS codes
        JOIN counted ON counted.code = codes.code
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_level_1 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT
            code AS itemset, segment AS prefix, segment, code AS item_1, count, min_count,
            hashint8extended(code, 0) AS fingerprint, false AS is_implied
        FROM basketsql_items
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_counted_2 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT
            CAST(row_number() OVER () + 0 AS INTEGER) AS itemset,
            left_id AS prefix, right_id AS sibling, x.segment,
            x.item_1, y.item_1 AS item_2,
            counts.count, x.count AS prefix_count, x.min_count,
            (x.fingerprint # hashint8extended(y.item_1, 0)) AS fingerprint,
            false AS is_implied
        FROM (
            WITH each_pair AS (
                SELECT head, doublings, unnest(tail) AS other
                FROM (
                SELECT head, doublings, codes[place + 1:] AS tail
                FROM (SELECT *, unnest(codes) AS head, generate_subscripts(codes, 1) AS place FROM basketsql_checked_baskets AS baskets) AS placed
                WHERE place <= cardinality(codes) - 1 AND head IS NOT NULL
            ) AS suffixes
            ),
            counted AS (
                SELECT
                    head AS left_id, other AS right_id,
                    count(*) AS count
                FROM each_pair
                GROUP BY head, other
                HAVING count(*) >= {{ min_count }}
            )
            SELECT left_id, right_id, counted.count
            FROM counted
            JOIN basketsql_items AS a ON a.code = left_id
            WHERE counted.count >= a.min_count
        ) AS counts
        JOIN basketsql_level_1 AS x ON x.itemset = counts.left_id
        JOIN basketsql_level_1 AS y ON y.itemset = counts.right_id
        WHERE counts.count >= x.min_count
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_level_2 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT * FROM basketsql_counted_2
        WHERE (
            SELECT CASE WHEN sum(amount) > 10000000 THEN CAST((SELECT 'level 2 shows more than max_itemsets (10,000,000) frequent itemsets; raise min_support or min_count, or lower max_length') AS BOOLEAN) ELSE true END
            FROM (
                SELECT 0 AS amount
                UNION ALL SELECT count(*) FROM basketsql_level_1
                UNION ALL SELECT count(*) FROM basketsql_counted_2
            ) AS amounts
        )
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_found AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT segment, ARRAY[item_1] AS codes, count FROM basketsql_level_1 WHERE min_count IS NOT NULL
        UNION ALL
        SELECT segment, ARRAY[item_1, item_2] AS codes, count FROM basketsql_level_2 WHERE min_count IS NOT NULL
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_fingerprints AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT (SELECT bit_xor(hashint8extended(element, 0)) FROM unnest(codes) AS element) AS id, segment, codes, count, is_found
        FROM (
            SELECT segment, codes, count,
        true AS is_found
            FROM basketsql_found AS found
        ) AS itemsets
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_lattice AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT id, segment, codes, count, is_found
        FROM (SELECT *, count(*) OVER (PARTITION BY id) AS alike FROM basketsql_fingerprints) AS checked
        WHERE CASE WHEN alike = 1 THEN true ELSE CAST((SELECT 'two itemsets share a fingerprint; use basketsql mine') AS BOOLEAN) END
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_bands AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT segment, band, count(*) AS total FROM basketsql_checked_baskets GROUP BY segment, band
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_item_counts AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT hashint8extended(code, 0) AS id, band, count
        FROM (
            SELECT code, band, count(*) AS count
            FROM (SELECT band, doublings, unnest(codes) AS code FROM basketsql_checked_baskets WHERE band > 1) AS entries
            GROUP BY code, band
        ) AS counted
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_tested AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT
            id, segment, length, count, max(expected) AS expected,
            min(CASE WHEN count <= expected THEN 0 ELSE
                    CASE WHEN count > 0 THEN (count) * ln((count) / greatest(expected, 1e-9)) ELSE 0 END
                    + CASE WHEN a - count > 0 THEN (a - count) * ln((a - count) / greatest(a - expected, 1e-9)) ELSE 0 END
                    + CASE WHEN b - count > 0 THEN (b - count) * ln((b - count) / greatest(b - expected, 1e-9)) ELSE 0 END
                    + CASE WHEN n - a - b + count > 0 THEN (n - a - b + count) * ln((n - a - b + count) / greatest(n - a - b + expected, 1e-9)) ELSE 0 END
                END) AS strength,
            min(CASE WHEN count <= raised THEN 0 ELSE
                    CASE WHEN count > 0 THEN (count) * ln((count) / greatest(raised, 1e-9)) ELSE 0 END
                    + CASE WHEN a - count > 0 THEN (a - count) * ln((a - count) / greatest(a - raised, 1e-9)) ELSE 0 END
                    + CASE WHEN b - count > 0 THEN (b - count) * ln((b - count) / greatest(b - raised, 1e-9)) ELSE 0 END
                    + CASE WHEN n - a - b + count > 0 THEN (n - a - b + count) * ln((n - a - b + count) / greatest(n - a - b + raised, 1e-9)) ELSE 0 END
                END) AS proof
        FROM (
            SELECT *, 1.1e0 * expected / (1 + 0.1e0 * expected / least(a, b)) AS raised FROM (
            WITH splits AS (
                SELECT id, segment, length, count, one, (id # one) AS other
                FROM (
                    SELECT id, segment, 2 AS length, count, hashint8extended(codes[1], 0) AS one
                    FROM (
                SELECT id, segment, codes, count FROM basketsql_lattice
                WHERE cardinality(codes) BETWEEN 2 AND 2
            ) AS itemsets
                ) AS sides
            ),
            summed AS (
                SELECT
                    splits.id, splits.segment, length, splits.count, one, other,
                    sum(CAST(floor(1e9 * (CAST(x.count AS DOUBLE PRECISION) * y.count / bands.total) + 0.5e0) AS BIGINT)) AS billionths
                FROM splits
                JOIN basketsql_item_counts AS x ON x.id = one AND x.band >= length
                -- Each key is made from both of those, or a planner with no statistics might join on the band alone.
                JOIN basketsql_item_counts AS y ON y.id = (splits.id # x.id) AND y.band = greatest(x.band, length)
                JOIN basketsql_bands AS bands ON CAST(bands.segment AS BIGINT) * 4295967299 + bands.band = CAST(splits.segment AS BIGINT) * 4295967299 + x.band
                GROUP BY splits.id, splits.segment, length, splits.count, one, other
            )
            SELECT
                summed.id, summed.segment, length, summed.count, x.count AS a, y.count AS b, total AS n,
                CAST(greatest(billionths, 1) AS DOUBLE PRECISION) / 1e9 AS expected
            FROM summed
            JOIN basketsql_lattice AS x ON x.id = one
            JOIN basketsql_lattice AS y ON y.id = other
            JOIN basketsql_segments AS segments ON segments.segment = summed.segment
        ) AS explanations
        ) AS with_margin
        GROUP BY id, segment, length, count
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_passing AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT
            id, tested.segment, ARRAY(SELECT unnest(codes) ORDER BY 1) AS codes, tested.count, expected,
            strength / 1 AS strength, log_tests - proof / 1 AS log_p, 1 AS alike
        FROM basketsql_tested AS tested
        JOIN (
            WITH sizes AS (
                SELECT
                    CAST(count(*) FILTER (WHERE NOT is_class) AS DOUBLE PRECISION) AS n, count(*) FILTER (WHERE is_class) AS classes
                FROM (
                    SELECT segment, false AS is_class FROM basketsql_items
                    WHERE count >= greatest(lowest, 0)
                ) AS frequent
                GROUP BY segment
            )
            SELECT 2 AS length, ln(2 * greatest(1, sum(
                1 * greatest(n - 0, 0) / 1 * greatest(n - 1, 0) / 2
            ))) AS log_tests
            FROM sizes
        ) AS corrections USING (length)
        JOIN (SELECT id, codes FROM basketsql_lattice) AS lattice USING (id)
        WHERE log_tests - proof / 1 <= ln(CAST(1 AS DOUBLE PRECISION) / 20)
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and not customer %}
basketsql_rules AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT
            itemset, antecedent, consequent, rules.segment,
            rules.count, antecedent_count, right_side.count AS consequent_count
        FROM (
            WITH proposed AS (
                SELECT itemset, segment, length, count, CAST(0 AS BIGINT) AS prefix, last
                FROM (
                    SELECT
                        id AS itemset, segment, cardinality(codes) AS length, count,
                        unnest(CASE WHEN cardinality(CASE WHEN is_found THEN codes END) > 1 THEN CASE WHEN is_found THEN codes END END) AS last
                    FROM (
                SELECT * FROM basketsql_lattice AS tested WHERE id IN (SELECT id FROM basketsql_passing AS chosen)
            ) AS found
                ) AS members
            ),
            sided AS (
                SELECT *, (prefix # hashint8extended(last, 0)) AS consequent FROM proposed
            )
            SELECT sided.*, antecedent.id AS antecedent, antecedent.count AS antecedent_count
            FROM sided
            JOIN basketsql_lattice AS antecedent ON antecedent.id = (itemset # consequent)
            WHERE CAST(sided.count AS NUMERIC) * 1 >= CAST(antecedent.count AS NUMERIC) * 0
            LIMIT 1125899906842624
        ) AS rules
        JOIN basketsql_lattice AS right_side ON right_side.id = consequent
        WHERE true
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_ranked AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT
            id AS itemset, segment, codes, count, expected, log_p, antecedent, consequent, antecedent_count, consequent_count,
            strength, alike,
            CAST(row_number() OVER (PARTITION BY segment ORDER BY strength DESC, codes ASC) AS INTEGER) AS rank
        FROM (
            SELECT
                id, segment, codes, count, expected, strength, log_p, alike,
                antecedent, consequent, antecedent_count, consequent_count
            FROM (
                SELECT
                    passing.*, antecedent, consequent, antecedent_count, consequent_count,
                    row_number() OVER (
                        PARTITION BY itemset
                        ORDER BY cardinality(side.codes) ASC, antecedent_count ASC, ARRAY(SELECT unnest(side.codes) ORDER BY 1) DESC
                    ) AS place
                FROM basketsql_rules AS rules
                JOIN basketsql_passing AS passing ON passing.id = rules.itemset
                JOIN basketsql_lattice AS side ON side.id = consequent
            ) AS ranked
            WHERE place = 1
        ) AS findings
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and not segment and not customer %}
basketsql_as_rules AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH used AS MATERIALIZED (
            SELECT id, codes
            FROM basketsql_lattice
            WHERE id IN (SELECT unnest(ARRAY[antecedent, consequent]) FROM basketsql_ranked)
        ),
        sides AS MATERIALIZED (
            SELECT
                id, array_agg(names.item ORDER BY names.item_id) AS items
                , array_to_string(array_agg(name ORDER BY names.item_id), ', ') AS text
                , array_to_string(array_agg(coalesce((CAST(length((CAST(names.item_text AS TEXT) COLLATE "C")) AS TEXT) COLLATE "C") || ':' || (CAST(names.item_text AS TEXT) COLLATE "C"), '-') ORDER BY names.item_id), '') AS tokens
            FROM (SELECT id, unnest(codes) AS code FROM used AS coded) AS members
            JOIN (SELECT code, item_id FROM basketsql_codes) AS ids ON ids.code = members.code
            JOIN basketsql_names AS names ON names.item_id = ids.item_id
            GROUP BY id
        )
        SELECT
            md5(concat('|', x.tokens, '|', y.tokens)) AS rule_id,
            x.text || ' => ' || y.text AS rule,
            x.items AS antecedent,
            y.items AS consequent,
            rules.count,
            antecedent_count,
            consequent_count,
            total AS total_baskets,
            CAST(rules.count AS DOUBLE PRECISION) / total AS support,
            CAST(rules.count AS DOUBLE PRECISION) / antecedent_count AS confidence,
            (CAST(rules.count AS DOUBLE PRECISION) * total) / (CAST(antecedent_count AS DOUBLE PRECISION) * consequent_count) AS lift,
            (CAST(rules.count AS DOUBLE PRECISION) + 1.9208e0
                - 1.96e0 * sqrt(rules.count * (CAST(antecedent_count - rules.count AS DOUBLE PRECISION) / antecedent_count) + 0.9604e0))
                / (CAST(antecedent_count AS DOUBLE PRECISION) + 3.8416e0) / (CAST(consequent_count AS DOUBLE PRECISION) / total) AS lift_low,
            (CAST(rules.count AS DOUBLE PRECISION) * total - CAST(antecedent_count AS DOUBLE PRECISION) * consequent_count) / total
                / total AS leverage,
            CASE
                WHEN consequent_count = total THEN NULL
                WHEN rules.count = antecedent_count THEN CAST('Infinity' AS DOUBLE PRECISION)
                ELSE CAST(total - consequent_count AS DOUBLE PRECISION) * antecedent_count
                    / (CAST(antecedent_count - rules.count AS DOUBLE PRECISION) * total)
            END AS conviction
            , rules.itemset AS basketsql_itemset, x.text AS antecedent_text, y.text AS consequent_text
        FROM basketsql_ranked AS rules
        JOIN sides AS x ON x.id = rules.antecedent
        JOIN sides AS y ON y.id = rules.consequent
        JOIN basketsql_segments AS segments ON segments.segment = rules.segment
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_result AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH spelled AS (
            SELECT itemset, array_to_string(array_agg(coalesce((CAST(length((CAST(item_text AS TEXT) COLLATE "C")) AS TEXT) COLLATE "C") || ':' || (CAST(item_text AS TEXT) COLLATE "C"), '-') ORDER BY item_text), '') AS tokens
            FROM (SELECT itemset, unnest(codes) AS code FROM basketsql_ranked AS findings) AS members
            JOIN (SELECT code, item_id FROM basketsql_codes) AS ids USING (code)
            JOIN basketsql_names AS names USING (item_id)
            GROUP BY itemset
        )
        SELECT
            findings.rank, rule_id, rule, rules.antecedent, rules.consequent, rules.count, confidence, lift,
            ARRAY(SELECT unnest(array_cat(rules.antecedent, rules.consequent)) ORDER BY 1) AS items,
            findings.expected,
            rules.count / findings.expected AS adjusted_lift,
            rules.count - findings.expected AS excess,
            -- A DOUBLE cannot hold a much smaller number.
            exp(greatest(findings.log_p, -700)) AS p_value
            , md5(concat('|', spelled.tokens)) AS finding_id
            , antecedent_text AS antecedent_text
            , consequent_text AS consequent_text
        FROM basketsql_as_rules AS rules
        JOIN basketsql_ranked AS findings
            ON findings.itemset = rules.basketsql_itemset
        JOIN spelled ON spelled.itemset = findings.itemset
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
)
{%- endif %}
{%- if engine in ['postgres'] and not segment and customer %}
basketsql_basket_customers AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH pairs AS (
            SELECT DISTINCT basket, customer FROM (
            SELECT basket, rows.*
            FROM basketsql_rows AS rows
            JOIN basketsql_segments AS segments ON true
            JOIN basketsql_checked_baskets AS baskets ON baskets.segment = segments.segment AND rows.key_1 = baskets.key_1
        ) AS rows WHERE customer IS NOT NULL
        )
        SELECT basket, number AS customer
        FROM pairs
        JOIN (
            SELECT customer, CAST(row_number() OVER () AS INTEGER) AS number FROM pairs GROUP BY customer
        ) AS numbers USING (customer)
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and segment and customer %}
basketsql_basket_customers AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH pairs AS (
            SELECT DISTINCT basket, customer FROM (
            SELECT basket, rows.*
            FROM basketsql_rows AS rows
            JOIN basketsql_segments AS segments ON true AND ARRAY[rows.segment_1] = ARRAY[segments.segment_1]
            JOIN basketsql_checked_baskets AS baskets ON baskets.segment = segments.segment AND rows.key_1 = baskets.key_1
        ) AS rows WHERE customer IS NOT NULL
        )
        SELECT basket, number AS customer
        FROM pairs
        JOIN (
            SELECT customer, CAST(row_number() OVER () AS INTEGER) AS number FROM pairs GROUP BY customer
        ) AS numbers USING (customer)
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and customer %}
basketsql_wanted AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT
            id AS itemset, CAST(row_number() OVER sorted AS INTEGER) AS id, codes,
            CAST(div((sum(count) OVER sorted) - count, 1152921504606846976) AS INTEGER) AS batch
        FROM (SELECT id, ARRAY(SELECT unnest(codes) ORDER BY 1) AS codes, count FROM basketsql_passing AS found) AS itemsets
        WINDOW sorted AS (ORDER BY codes[1] ASC, id ASC)
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_occurrences AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT id, basket
        FROM (
            -- An item alone is its pair with itself.
            SELECT basket, first, unnest(codes[(place - 1) + 1:]) AS last
            FROM (SELECT basket, codes, unnest(codes) AS first, generate_subscripts(codes, 1) AS place FROM basketsql_checked_baskets) AS entries
            WHERE first IN (SELECT first FROM (SELECT id, codes[1] AS first, codes[cardinality(codes)] AS last FROM basketsql_wanted) AS wanted)
        ) AS pairs
        JOIN (SELECT id, codes[1] AS first, codes[cardinality(codes)] AS last FROM basketsql_wanted) AS wanted USING (first, last)
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_repeats AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT itemset AS id, alike
        FROM (
            SELECT id, CAST(sum(CASE WHEN customer IS NULL THEN times ELSE times * times END) AS DOUBLE PRECISION) / sum(times) AS alike
            FROM (
                SELECT id, customer, count(*) AS times
                FROM basketsql_occurrences LEFT JOIN basketsql_basket_customers USING (basket)
                GROUP BY id, customer
            ) AS by_customer
            GROUP BY id
        ) AS summed
        JOIN basketsql_wanted USING (id)
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_passing2 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT
            id, tested.segment, ARRAY(SELECT unnest(codes) ORDER BY 1) AS codes, tested.count, expected,
            strength / alike AS strength, log_tests - proof / alike AS log_p, alike AS alike
        FROM basketsql_tested AS tested
        JOIN (
            WITH sizes AS (
                SELECT
                    CAST(count(*) FILTER (WHERE NOT is_class) AS DOUBLE PRECISION) AS n, count(*) FILTER (WHERE is_class) AS classes
                FROM (
                    SELECT segment, false AS is_class FROM basketsql_items
                    WHERE count >= greatest(lowest, 0)
                ) AS frequent
                GROUP BY segment
            )
            SELECT 2 AS length, ln(2 * greatest(1, sum(
                1 * greatest(n - 0, 0) / 1 * greatest(n - 1, 0) / 2
            ))) AS log_tests
            FROM sizes
        ) AS corrections USING (length)
        JOIN (SELECT id, codes FROM basketsql_lattice) AS lattice USING (id)
        JOIN basketsql_repeats USING (id)
        WHERE log_tests - proof / alike <= ln(CAST(1 AS DOUBLE PRECISION) / 20)
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_customers AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT
            itemset, coalesce(customers, 0) AS customers
        FROM (SELECT * FROM basketsql_wanted WHERE id BETWEEN 1 AND 2147483647) AS batch
        LEFT JOIN (
            -- A bit for each customer: twice as fast as count(DISTINCT).
            SELECT id, CAST(sum(bit_count(CAST(word AS BIT(64)))) AS BIGINT) AS customers
            FROM (
                SELECT id, bit_or(bit) AS word
                FROM basketsql_occurrences
                JOIN (
                    SELECT basket, (customer / 63) AS place, (CAST(1 AS BIGINT) << CAST(customer % 63 AS INTEGER)) AS bit
                    FROM basketsql_basket_customers
                ) AS bits USING (basket)
                GROUP BY id, place
            ) AS words
            GROUP BY id
        ) AS customer_counts USING (id)
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_rules AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT
            itemset, antecedent, consequent, rules.segment,
            rules.count, antecedent_count, right_side.count AS consequent_count
        FROM (
            WITH proposed AS (
                SELECT itemset, segment, length, count, CAST(0 AS BIGINT) AS prefix, last
                FROM (
                    SELECT
                        id AS itemset, segment, cardinality(codes) AS length, count,
                        unnest(CASE WHEN cardinality(CASE WHEN is_found THEN codes END) > 1 THEN CASE WHEN is_found THEN codes END END) AS last
                    FROM (
                SELECT * FROM basketsql_lattice AS tested WHERE id IN (SELECT id FROM basketsql_passing2 AS chosen)
            ) AS found
                ) AS members
            ),
            sided AS (
                SELECT *, (prefix # hashint8extended(last, 0)) AS consequent FROM proposed
            )
            SELECT sided.*, antecedent.id AS antecedent, antecedent.count AS antecedent_count
            FROM sided
            JOIN basketsql_lattice AS antecedent ON antecedent.id = (itemset # consequent)
            WHERE CAST(sided.count AS NUMERIC) * 1 >= CAST(antecedent.count AS NUMERIC) * 0
            LIMIT 1125899906842624
        ) AS rules
        JOIN basketsql_lattice AS right_side ON right_side.id = consequent
        WHERE true
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_ranked AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT
            id AS itemset, segment, codes, count, expected, log_p, antecedent, consequent, antecedent_count, consequent_count,
            strength, alike,
            CAST(row_number() OVER (PARTITION BY segment ORDER BY strength DESC, codes ASC) AS INTEGER) AS rank
        FROM (
            SELECT
                id, segment, codes, count, expected, strength, log_p, alike,
                antecedent, consequent, antecedent_count, consequent_count
            FROM (
                SELECT
                    passing.*, antecedent, consequent, antecedent_count, consequent_count,
                    row_number() OVER (
                        PARTITION BY itemset
                        ORDER BY cardinality(side.codes) ASC, antecedent_count ASC, ARRAY(SELECT unnest(side.codes) ORDER BY 1) DESC
                    ) AS place
                FROM basketsql_rules AS rules
                JOIN basketsql_passing2 AS passing ON passing.id = rules.itemset
                JOIN basketsql_lattice AS side ON side.id = consequent
            ) AS ranked
            WHERE place = 1
        ) AS findings
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and not segment and customer %}
basketsql_as_rules AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH used AS MATERIALIZED (
            SELECT id, codes
            FROM basketsql_lattice
            WHERE id IN (SELECT unnest(ARRAY[antecedent, consequent]) FROM basketsql_ranked)
        ),
        sides AS MATERIALIZED (
            SELECT
                id, array_agg(names.item ORDER BY names.item_id) AS items
                , array_to_string(array_agg(name ORDER BY names.item_id), ', ') AS text
                , array_to_string(array_agg(coalesce((CAST(length((CAST(names.item_text AS TEXT) COLLATE "C")) AS TEXT) COLLATE "C") || ':' || (CAST(names.item_text AS TEXT) COLLATE "C"), '-') ORDER BY names.item_id), '') AS tokens
            FROM (SELECT id, unnest(codes) AS code FROM used AS coded) AS members
            JOIN (SELECT code, item_id FROM basketsql_codes) AS ids ON ids.code = members.code
            JOIN basketsql_names AS names ON names.item_id = ids.item_id
            GROUP BY id
        )
        SELECT
            md5(concat('|', x.tokens, '|', y.tokens)) AS rule_id,
            x.text || ' => ' || y.text AS rule,
            x.items AS antecedent,
            y.items AS consequent,
            rules.count,
            antecedent_count,
            consequent_count,
            total AS total_baskets,
            CAST(rules.count AS DOUBLE PRECISION) / total AS support,
            CAST(rules.count AS DOUBLE PRECISION) / antecedent_count AS confidence,
            (CAST(rules.count AS DOUBLE PRECISION) * total) / (CAST(antecedent_count AS DOUBLE PRECISION) * consequent_count) AS lift,
            (CAST(rules.count AS DOUBLE PRECISION) + 1.9208e0
                - 1.96e0 * sqrt(rules.count * (CAST(antecedent_count - rules.count AS DOUBLE PRECISION) / antecedent_count) + 0.9604e0))
                / (CAST(antecedent_count AS DOUBLE PRECISION) + 3.8416e0) / (CAST(consequent_count AS DOUBLE PRECISION) / total) AS lift_low,
            (CAST(rules.count AS DOUBLE PRECISION) * total - CAST(antecedent_count AS DOUBLE PRECISION) * consequent_count) / total
                / total AS leverage,
            CASE
                WHEN consequent_count = total THEN NULL
                WHEN rules.count = antecedent_count THEN CAST('Infinity' AS DOUBLE PRECISION)
                ELSE CAST(total - consequent_count AS DOUBLE PRECISION) * antecedent_count
                    / (CAST(antecedent_count - rules.count AS DOUBLE PRECISION) * total)
            END AS conviction
            , customers
            , rules.itemset AS basketsql_itemset, x.text AS antecedent_text, y.text AS consequent_text
        FROM basketsql_ranked AS rules
        JOIN sides AS x ON x.id = rules.antecedent
        JOIN sides AS y ON y.id = rules.consequent
        JOIN basketsql_segments AS segments ON segments.segment = rules.segment
        JOIN basketsql_customers AS evidence ON evidence.itemset = rules.itemset
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_result AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH spelled AS (
            SELECT itemset, array_to_string(array_agg(coalesce((CAST(length((CAST(item_text AS TEXT) COLLATE "C")) AS TEXT) COLLATE "C") || ':' || (CAST(item_text AS TEXT) COLLATE "C"), '-') ORDER BY item_text), '') AS tokens
            FROM (SELECT itemset, unnest(codes) AS code FROM basketsql_ranked AS findings) AS members
            JOIN (SELECT code, item_id FROM basketsql_codes) AS ids USING (code)
            JOIN basketsql_names AS names USING (item_id)
            GROUP BY itemset
        )
        SELECT
            findings.rank, rule_id, rule, rules.antecedent, rules.consequent, rules.count, confidence, lift,
            ARRAY(SELECT unnest(array_cat(rules.antecedent, rules.consequent)) ORDER BY 1) AS items,
            findings.expected,
            rules.count / findings.expected AS adjusted_lift,
            rules.count - findings.expected AS excess,
            -- A DOUBLE cannot hold a much smaller number.
            exp(greatest(findings.log_p, -700)) AS p_value
            , rules.customers
            , md5(concat('|', spelled.tokens)) AS finding_id
            , antecedent_text AS antecedent_text
            , consequent_text AS consequent_text
        FROM basketsql_as_rules AS rules
        JOIN basketsql_ranked AS findings
            ON findings.itemset = rules.basketsql_itemset
        JOIN spelled ON spelled.itemset = findings.itemset
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
)
{%- endif %}
{%- if not segment %}
SELECT * FROM basketsql_result AS result
ORDER BY "rank" ASC NULLS LAST
{%- endif %}
{%- if engine in ['duckdb'] and segment %}
basketsql_parts AS MATERIALIZED (
    SELECT id, min(segment) AS segment, list_sort(list(code), 'ASC') AS codes, list_sort(list(item_id), 'ASC') AS ids
    FROM (
        SELECT id, unnest(codes) AS code FROM basketsql_lattice
        WHERE id IN (
            SELECT itemset FROM basketsql_ranked
            UNION ALL SELECT unnest([antecedent, consequent]) FROM basketsql_ranked
        )
    ) AS members
    JOIN basketsql_codes USING (code)
    GROUP BY id
),
basketsql_pooled_parts AS MATERIALIZED (
    SELECT row_number() OVER () AS id, 1 AS segment, ids AS codes FROM basketsql_parts GROUP BY ids
),
basketsql_pooled_codes AS MATERIALIZED (
    SELECT segment, segment_1, item, item_id AS code
    FROM basketsql_counts
    JOIN basketsql_names USING (item)
),
basketsql_all_codes2 AS MATERIALIZED (
    SELECT
        counts.segment, counts.segment_1, counts.item,
        coalesce(codes.code, -CAST(row_number() OVER () AS INTEGER)) AS code
    FROM basketsql_counts AS counts
    LEFT JOIN basketsql_pooled_codes AS codes ON codes.segment = counts.segment AND codes.item = counts.item
    WHERE counts.item IS NOT NULL
),
basketsql_baskets2 AS MATERIALIZED (
    SELECT
        segment, CAST(0 AS SMALLINT) AS doublings,
        CAST(CASE
            WHEN len(codes) < 9 THEN len(codes)
            ELSE 9 + floor(ln(CAST(len(codes) AS DOUBLE) / 9) / ln(CAST(1.2 AS DOUBLE)))
        END AS INTEGER) AS band, list_filter(codes, lambda code: code > 0) AS
        codes
    FROM (
        SELECT
            segment, key_1,
            list_sort(list_distinct(list(code)), 'ASC') AS codes
        FROM (
        SELECT codes.segment, key_1, code
        FROM (
            SELECT
                segment_1, key_1, label,
                item AS item, 0 AS kind
            FROM basketsql_rows AS rows
            WHERE key_1 IS NOT NULL AND gives_item
        ) AS entries
        JOIN basketsql_all_codes2 AS codes ON codes.item = entries.item AND codes.segment_1 IS NOT DISTINCT FROM entries.segment_1
    ) AS entries
        GROUP BY segment, key_1
    ) AS gathered
),
basketsql_own AS MATERIALIZED (
    SELECT id, band, count(*) AS count FROM (SELECT id, band
    FROM (
        -- An item alone is its pair with itself.
        SELECT band, first, unnest(codes[(place - 1) + 1:]) AS last
        FROM (SELECT band, codes, unnest(codes) AS first, unnest(range(1, len(codes) + 1)) AS place FROM basketsql_checked_baskets) AS entries
        WHERE first IN (SELECT first FROM (SELECT unnest(list(small), recursive := true) FROM (SELECT id, codes[1] AS first, codes[len(codes)] AS last FROM basketsql_parts) AS small) AS wanted)
    ) AS pairs
    JOIN (SELECT unnest(list(small), recursive := true) FROM (SELECT id, codes[1] AS first, codes[len(codes)] AS last FROM basketsql_parts) AS small) AS wanted USING (first, last)
    ) AS occurrences GROUP BY id, band
),
basketsql_pooled AS MATERIALIZED (
    SELECT id, band, count(*) AS count FROM (SELECT id, band
    FROM (
        -- An item alone is its pair with itself.
        SELECT band, first, unnest(codes[(place - 1) + 1:]) AS last
        FROM (SELECT band, codes, unnest(codes) AS first, unnest(range(1, len(codes) + 1)) AS place FROM basketsql_baskets2) AS entries
        WHERE first IN (SELECT first FROM (SELECT unnest(list(small), recursive := true) FROM (SELECT id, codes[1] AS first, codes[len(codes)] AS last FROM basketsql_pooled_parts) AS small) AS wanted)
    ) AS pairs
    JOIN (SELECT unnest(list(small), recursive := true) FROM (SELECT id, codes[1] AS first, codes[len(codes)] AS last FROM basketsql_pooled_parts) AS small) AS wanted USING (first, last)
    ) AS occurrences GROUP BY id, band
),
basketsql_counts2 AS MATERIALIZED (
    SELECT parts.id, pooled.band, pooled.count - coalesce(own.count, 0) AS count
    FROM basketsql_parts AS parts
    JOIN basketsql_pooled_parts AS same ON same.codes = parts.ids
    JOIN basketsql_pooled AS pooled ON pooled.id = same.id
    LEFT JOIN basketsql_own AS own ON own.id = parts.id AND own.band = pooled.band
    WHERE pooled.count > coalesce(own.count, 0)
),
basketsql_lattice2 AS MATERIALIZED (
    SELECT id, segment, codes, CAST(coalesce(sum(count), 0) AS BIGINT) AS count
    FROM basketsql_parts
    LEFT JOIN basketsql_counts2 USING (id)
    GROUP BY id, segment, codes
),
basketsql_judged AS MATERIALIZED (
    WITH compared AS (
        SELECT
            itemset, findings.count, findings.expected, antecedent_count, alike, total AS n, (
        SELECT CAST(sum(total) AS BIGINT) FROM basketsql_checked_keys
    ) - total AS n_there,
            whole.count AS count_there, explained.expected AS expected_there, side.count AS antecedent_there
        FROM basketsql_ranked AS findings
        JOIN basketsql_checked_keys AS segments ON segments.segment = findings.segment
        JOIN basketsql_lattice2 AS whole ON whole.id = itemset
        JOIN basketsql_lattice2 AS side ON side.id = antecedent
        LEFT JOIN (SELECT id, max(expected) AS expected FROM (
        WITH splits AS (
            SELECT id, segment, length, count, one, xor(id, one) AS other
            FROM (
                SELECT id, segment, 2 AS length, count, hash(CAST(codes[1] AS BIGINT)) AS one
                FROM (
            SELECT * FROM basketsql_lattice2 WHERE id IN (SELECT itemset FROM basketsql_ranked)
        ) AS itemsets
            ) AS sides
        ),
        summed AS (
            SELECT
                splits.id, splits.segment, length, splits.count, one, other,
                sum(CAST(floor(1e9 * (CAST(x.count AS DOUBLE) * y.count / bands.total) + 0.5e0) AS BIGINT)) AS billionths
            FROM splits
            JOIN basketsql_counts2 AS x ON x.id = one AND x.band >= length
            -- Each key is made from both of those, or a planner with no statistics might join on the band alone.
            JOIN basketsql_counts2 AS y ON y.id = xor(splits.id, x.id) AND y.band = greatest(x.band, length)
            JOIN (
            SELECT segments.segment, pooled.band, pooled.total - coalesce(own.total, 0) AS total
            FROM basketsql_checked_keys AS segments
            CROSS JOIN (
                SELECT 1 AS segment, band, CAST(sum(total) AS BIGINT) AS total FROM basketsql_bands GROUP BY band
            ) AS pooled
            LEFT JOIN basketsql_bands AS own ON own.segment = segments.segment AND own.band = pooled.band
            WHERE pooled.total > coalesce(own.total, 0)
        ) AS bands ON CAST(bands.segment AS BIGINT) * 4294967296 + bands.band = CAST(splits.segment AS BIGINT) * 4294967296 + x.band
            GROUP BY splits.id, splits.segment, length, splits.count, one, other
        )
        SELECT
            summed.id, summed.segment, length, summed.count, x.count AS a, y.count AS b, total AS n,
            CAST(greatest(billionths, 1) AS DOUBLE) / 1e9 AS expected
        FROM summed
        JOIN basketsql_lattice2 AS x ON x.id = one
        JOIN basketsql_lattice2 AS y ON y.id = other
        JOIN (
            SELECT segment, (
                SELECT CAST(sum(total) AS BIGINT) FROM basketsql_checked_keys
            ) - total AS total FROM basketsql_checked_keys
        ) AS segments ON segments.segment = summed.segment
    ) AS explanations GROUP BY id) AS explained
            ON explained.id = itemset
    ),
    tests AS (
        SELECT count(DISTINCT ids) * (SELECT count(*) FROM basketsql_checked_keys) AS tests
        FROM basketsql_ranked JOIN basketsql_parts ON id = itemset
    )
    SELECT
        itemset, count_there / nullif(expected_there, 0) AS elsewhere_lift,
        greatest(
            least(CASE WHEN expected_there > 0 AND count > (count + count_there) * 1.1e0 * CAST(expected AS DOUBLE) / (1.1e0 * expected + expected_there) THEN
                CASE WHEN count > 0 THEN (count) * ln((count) / greatest((count + count_there) * 1.1e0 * CAST(expected AS DOUBLE) / (1.1e0 * expected + expected_there), 1e-9)) ELSE 0 END
                + CASE WHEN count_there > 0 THEN (count_there) * ln((count_there) / greatest(count + count_there - (count + count_there) * 1.1e0 * CAST(expected AS DOUBLE) / (1.1e0 * expected + expected_there), 1e-9)) ELSE 0 END
            ELSE 0 END, CASE WHEN antecedent_there > 0 AND count > (count + count_there) * 1.1e0 * CAST(antecedent_count AS DOUBLE) / (1.1e0 * antecedent_count + antecedent_there) THEN
                CASE WHEN count > 0 THEN (count) * ln((count) / greatest((count + count_there) * 1.1e0 * CAST(antecedent_count AS DOUBLE) / (1.1e0 * antecedent_count + antecedent_there), 1e-9)) ELSE 0 END
                + CASE WHEN count_there > 0 THEN (count_there) * ln((count_there) / greatest(count + count_there - (count + count_there) * 1.1e0 * CAST(antecedent_count AS DOUBLE) / (1.1e0 * antecedent_count + antecedent_there), 1e-9)) ELSE 0 END
            ELSE 0 END),
            CASE WHEN count_there = 0 THEN CASE WHEN n_there > 0 AND count > (count + count_there) * 1.1e0 * CAST(n AS DOUBLE) / (1.1e0 * n + n_there) THEN
                CASE WHEN count > 0 THEN (count) * ln((count) / greatest((count + count_there) * 1.1e0 * CAST(n AS DOUBLE) / (1.1e0 * n + n_there), 1e-9)) ELSE 0 END
                + CASE WHEN count_there > 0 THEN (count_there) * ln((count_there) / greatest(count + count_there - (count + count_there) * 1.1e0 * CAST(n AS DOUBLE) / (1.1e0 * n + n_there), 1e-9)) ELSE 0 END
            ELSE 0 END ELSE 0 END
        ) / alike >= ln(CAST(tests AS DOUBLE) * 20 / 1)
            AS is_distinctive
    FROM compared
    CROSS JOIN tests
),
{%- endif %}
{%- if engine in ['duckdb'] and segment and not customer %}
basketsql_as_rules AS MATERIALIZED (
    WITH used AS MATERIALIZED (
        SELECT id, codes
        FROM basketsql_lattice
        WHERE id IN (SELECT unnest([antecedent, consequent]) FROM basketsql_ranked)
    ),
    sides AS MATERIALIZED (
        SELECT
            id, list_select(items_by_id, ids) AS items
            , array_to_string(list_select(names_by_id, ids), ', ') AS text
            , array_to_string(list_select(tokens_by_id, ids), '') AS tokens
        FROM (SELECT *, list_sort(list_select(ids_by_code, codes), 'ASC') AS ids FROM used AS coded, basketsql_lookups) AS sorted
    )
    SELECT
        segments.segment_1 AS "segment",
        md5(concat(coalesce(CAST(length(CAST(CASE
        WHEN typeof(segment_1) = 'TIMESTAMP WITH TIME ZONE' THEN CASE WHEN isfinite(TRY_CAST(segment_1 AS TIMESTAMPTZ)) THEN make_timestamp(epoch_us(TRY_CAST(segment_1 AS TIMESTAMPTZ))) || '+00' ELSE CAST(TRY_CAST(segment_1 AS TIMESTAMPTZ) AS VARCHAR) END
        ELSE CAST(segment_1 AS VARCHAR)
    END AS VARCHAR)) AS VARCHAR) || ':' || CAST(CASE
        WHEN typeof(segment_1) = 'TIMESTAMP WITH TIME ZONE' THEN CASE WHEN isfinite(TRY_CAST(segment_1 AS TIMESTAMPTZ)) THEN make_timestamp(epoch_us(TRY_CAST(segment_1 AS TIMESTAMPTZ))) || '+00' ELSE CAST(TRY_CAST(segment_1 AS TIMESTAMPTZ) AS VARCHAR) END
        ELSE CAST(segment_1 AS VARCHAR)
    END AS VARCHAR), '-'),
    '|', x.tokens, '|', y.tokens)) AS rule_id,
        x.text || ' => ' || y.text AS rule,
        x.items AS antecedent,
        y.items AS consequent,
        rules.count,
        antecedent_count,
        consequent_count,
        total AS total_baskets,
        CAST(rules.count AS DOUBLE) / total AS support,
        CAST(rules.count AS DOUBLE) / antecedent_count AS confidence,
        (CAST(rules.count AS DOUBLE) * total) / (CAST(antecedent_count AS DOUBLE) * consequent_count) AS lift,
        (CAST(rules.count AS DOUBLE) + 1.9208e0
            - 1.96e0 * sqrt(rules.count * (CAST(antecedent_count - rules.count AS DOUBLE) / antecedent_count) + 0.9604e0))
            / (CAST(antecedent_count AS DOUBLE) + 3.8416e0) / (CAST(consequent_count AS DOUBLE) / total) AS lift_low,
        (CAST(rules.count AS DOUBLE) * total - CAST(antecedent_count AS DOUBLE) * consequent_count) / total
            / total AS leverage,
        CASE
            WHEN consequent_count = total THEN NULL
            WHEN rules.count = antecedent_count THEN CAST('Infinity' AS DOUBLE)
            ELSE CAST(total - consequent_count AS DOUBLE) * antecedent_count
                / (CAST(antecedent_count - rules.count AS DOUBLE) * total)
        END AS conviction
        , rules.itemset AS basketsql_itemset, x.text AS antecedent_text, y.text AS consequent_text
    FROM basketsql_ranked AS rules
    JOIN sides AS x ON x.id = rules.antecedent
    JOIN sides AS y ON y.id = rules.consequent
    JOIN basketsql_checked_keys AS segments ON segments.segment = rules.segment
),
basketsql_result AS MATERIALIZED (
    WITH spelled AS (
        SELECT itemset, array_to_string(list(coalesce(CAST(length(CAST(item_text AS VARCHAR)) AS VARCHAR) || ':' || CAST(item_text AS VARCHAR), '-') ORDER BY item_text ASC), '') AS tokens
        FROM (SELECT itemset, unnest(codes) AS code FROM basketsql_ranked AS findings) AS members
        JOIN (SELECT code, item_id FROM basketsql_codes) AS ids USING (code)
        JOIN basketsql_names AS names USING (item_id)
        GROUP BY itemset
    )
    SELECT
        rules."segment" AS "segment",
        findings.rank, rule_id, rule, rules.antecedent, rules.consequent, rules.count, confidence, lift,
        list_sort(list_concat(rules.antecedent, rules.consequent), 'ASC') AS items,
        findings.expected,
        rules.count / findings.expected AS adjusted_lift,
        rules.count - findings.expected AS excess,
        -- A DOUBLE cannot hold a much smaller number.
        exp(greatest(findings.log_p, -700)) AS p_value
        , elsewhere.elsewhere_lift AS elsewhere_lift
        , elsewhere.is_distinctive AS is_distinctive
        , md5(concat(coalesce(CAST(length(CAST(CASE
        WHEN typeof(rules."segment") = 'TIMESTAMP WITH TIME ZONE' THEN CASE WHEN isfinite(TRY_CAST(rules."segment" AS TIMESTAMPTZ)) THEN make_timestamp(epoch_us(TRY_CAST(rules."segment" AS TIMESTAMPTZ))) || '+00' ELSE CAST(TRY_CAST(rules."segment" AS TIMESTAMPTZ) AS VARCHAR) END
        ELSE CAST(rules."segment" AS VARCHAR)
    END AS VARCHAR)) AS VARCHAR) || ':' || CAST(CASE
        WHEN typeof(rules."segment") = 'TIMESTAMP WITH TIME ZONE' THEN CASE WHEN isfinite(TRY_CAST(rules."segment" AS TIMESTAMPTZ)) THEN make_timestamp(epoch_us(TRY_CAST(rules."segment" AS TIMESTAMPTZ))) || '+00' ELSE CAST(TRY_CAST(rules."segment" AS TIMESTAMPTZ) AS VARCHAR) END
        ELSE CAST(rules."segment" AS VARCHAR)
    END AS VARCHAR), '-'),
    '|', spelled.tokens)) AS finding_id
        , antecedent_text AS antecedent_text
        , consequent_text AS consequent_text
    FROM basketsql_as_rules AS rules
    JOIN basketsql_ranked AS findings
        ON findings.itemset = rules.basketsql_itemset
    JOIN spelled ON spelled.itemset = findings.itemset
    JOIN basketsql_judged AS elsewhere ON elsewhere.itemset = findings.itemset
)
{%- endif %}
{%- if engine in ['duckdb'] and segment and customer %}
basketsql_as_rules AS MATERIALIZED (
    WITH used AS MATERIALIZED (
        SELECT id, codes
        FROM basketsql_lattice
        WHERE id IN (SELECT unnest([antecedent, consequent]) FROM basketsql_ranked)
    ),
    sides AS MATERIALIZED (
        SELECT
            id, list_select(items_by_id, ids) AS items
            , array_to_string(list_select(names_by_id, ids), ', ') AS text
            , array_to_string(list_select(tokens_by_id, ids), '') AS tokens
        FROM (SELECT *, list_sort(list_select(ids_by_code, codes), 'ASC') AS ids FROM used AS coded, basketsql_lookups) AS sorted
    )
    SELECT
        segments.segment_1 AS "segment",
        md5(concat(coalesce(CAST(length(CAST(CASE
        WHEN typeof(segment_1) = 'TIMESTAMP WITH TIME ZONE' THEN CASE WHEN isfinite(TRY_CAST(segment_1 AS TIMESTAMPTZ)) THEN make_timestamp(epoch_us(TRY_CAST(segment_1 AS TIMESTAMPTZ))) || '+00' ELSE CAST(TRY_CAST(segment_1 AS TIMESTAMPTZ) AS VARCHAR) END
        ELSE CAST(segment_1 AS VARCHAR)
    END AS VARCHAR)) AS VARCHAR) || ':' || CAST(CASE
        WHEN typeof(segment_1) = 'TIMESTAMP WITH TIME ZONE' THEN CASE WHEN isfinite(TRY_CAST(segment_1 AS TIMESTAMPTZ)) THEN make_timestamp(epoch_us(TRY_CAST(segment_1 AS TIMESTAMPTZ))) || '+00' ELSE CAST(TRY_CAST(segment_1 AS TIMESTAMPTZ) AS VARCHAR) END
        ELSE CAST(segment_1 AS VARCHAR)
    END AS VARCHAR), '-'),
    '|', x.tokens, '|', y.tokens)) AS rule_id,
        x.text || ' => ' || y.text AS rule,
        x.items AS antecedent,
        y.items AS consequent,
        rules.count,
        antecedent_count,
        consequent_count,
        total AS total_baskets,
        CAST(rules.count AS DOUBLE) / total AS support,
        CAST(rules.count AS DOUBLE) / antecedent_count AS confidence,
        (CAST(rules.count AS DOUBLE) * total) / (CAST(antecedent_count AS DOUBLE) * consequent_count) AS lift,
        (CAST(rules.count AS DOUBLE) + 1.9208e0
            - 1.96e0 * sqrt(rules.count * (CAST(antecedent_count - rules.count AS DOUBLE) / antecedent_count) + 0.9604e0))
            / (CAST(antecedent_count AS DOUBLE) + 3.8416e0) / (CAST(consequent_count AS DOUBLE) / total) AS lift_low,
        (CAST(rules.count AS DOUBLE) * total - CAST(antecedent_count AS DOUBLE) * consequent_count) / total
            / total AS leverage,
        CASE
            WHEN consequent_count = total THEN NULL
            WHEN rules.count = antecedent_count THEN CAST('Infinity' AS DOUBLE)
            ELSE CAST(total - consequent_count AS DOUBLE) * antecedent_count
                / (CAST(antecedent_count - rules.count AS DOUBLE) * total)
        END AS conviction
        , customers
        , rules.itemset AS basketsql_itemset, x.text AS antecedent_text, y.text AS consequent_text
    FROM basketsql_ranked AS rules
    JOIN sides AS x ON x.id = rules.antecedent
    JOIN sides AS y ON y.id = rules.consequent
    JOIN basketsql_checked_keys AS segments ON segments.segment = rules.segment
    JOIN basketsql_customers AS evidence ON evidence.itemset = rules.itemset
),
basketsql_result AS MATERIALIZED (
    WITH spelled AS (
        SELECT itemset, array_to_string(list(coalesce(CAST(length(CAST(item_text AS VARCHAR)) AS VARCHAR) || ':' || CAST(item_text AS VARCHAR), '-') ORDER BY item_text ASC), '') AS tokens
        FROM (SELECT itemset, unnest(codes) AS code FROM basketsql_ranked AS findings) AS members
        JOIN (SELECT code, item_id FROM basketsql_codes) AS ids USING (code)
        JOIN basketsql_names AS names USING (item_id)
        GROUP BY itemset
    )
    SELECT
        rules."segment" AS "segment",
        findings.rank, rule_id, rule, rules.antecedent, rules.consequent, rules.count, confidence, lift,
        list_sort(list_concat(rules.antecedent, rules.consequent), 'ASC') AS items,
        findings.expected,
        rules.count / findings.expected AS adjusted_lift,
        rules.count - findings.expected AS excess,
        -- A DOUBLE cannot hold a much smaller number.
        exp(greatest(findings.log_p, -700)) AS p_value
        , rules.customers
        , elsewhere.elsewhere_lift AS elsewhere_lift
        , elsewhere.is_distinctive AS is_distinctive
        , md5(concat(coalesce(CAST(length(CAST(CASE
        WHEN typeof(rules."segment") = 'TIMESTAMP WITH TIME ZONE' THEN CASE WHEN isfinite(TRY_CAST(rules."segment" AS TIMESTAMPTZ)) THEN make_timestamp(epoch_us(TRY_CAST(rules."segment" AS TIMESTAMPTZ))) || '+00' ELSE CAST(TRY_CAST(rules."segment" AS TIMESTAMPTZ) AS VARCHAR) END
        ELSE CAST(rules."segment" AS VARCHAR)
    END AS VARCHAR)) AS VARCHAR) || ':' || CAST(CASE
        WHEN typeof(rules."segment") = 'TIMESTAMP WITH TIME ZONE' THEN CASE WHEN isfinite(TRY_CAST(rules."segment" AS TIMESTAMPTZ)) THEN make_timestamp(epoch_us(TRY_CAST(rules."segment" AS TIMESTAMPTZ))) || '+00' ELSE CAST(TRY_CAST(rules."segment" AS TIMESTAMPTZ) AS VARCHAR) END
        ELSE CAST(rules."segment" AS VARCHAR)
    END AS VARCHAR), '-'),
    '|', spelled.tokens)) AS finding_id
        , antecedent_text AS antecedent_text
        , consequent_text AS consequent_text
    FROM basketsql_as_rules AS rules
    JOIN basketsql_ranked AS findings
        ON findings.itemset = rules.basketsql_itemset
    JOIN spelled ON spelled.itemset = findings.itemset
    JOIN basketsql_judged AS elsewhere ON elsewhere.itemset = findings.itemset
)
{%- endif %}
{%- if engine in ['postgres'] and segment %}
basketsql_parts AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT id, min(segment) AS segment, array_agg(DISTINCT code ORDER BY code) AS codes, array_agg(DISTINCT item_id ORDER BY item_id) AS ids
        FROM (
            SELECT id, unnest(codes) AS code FROM basketsql_lattice
            WHERE id IN (
                SELECT itemset FROM basketsql_ranked
                UNION ALL SELECT unnest(ARRAY[antecedent, consequent]) FROM basketsql_ranked
            )
        ) AS members
        JOIN basketsql_codes USING (code)
        GROUP BY id
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_pooled_parts AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT row_number() OVER () AS id, 1 AS segment, ids AS codes FROM basketsql_parts GROUP BY ids
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_pooled_codes AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT segment, segment_1, item, item_id AS code
        FROM basketsql_counts
        JOIN basketsql_names USING (item)
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_all_codes2 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT
            counts.segment, counts.segment_1, counts.item,
            coalesce(codes.code, -CAST(row_number() OVER () AS INTEGER)) AS code
        FROM basketsql_counts AS counts
        LEFT JOIN basketsql_pooled_codes AS codes ON codes.segment = counts.segment AND codes.item = counts.item
        WHERE counts.item IS NOT NULL
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_baskets2 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH gathered AS (
            SELECT segment, key_1, array_agg(DISTINCT code ORDER BY code) AS codes
            FROM (
            SELECT codes.segment, key_1, code
            FROM (
                SELECT
                    segment_1, key_1, label,
                    item AS item, 0 AS kind
                FROM basketsql_rows AS rows
                WHERE key_1 IS NOT NULL AND gives_item
            ) AS entries
            JOIN basketsql_all_codes2 AS codes ON codes.item = entries.item AND ARRAY[codes.segment_1] = ARRAY[entries.segment_1]
        ) AS entries
            WHERE true
            GROUP BY segment, key_1
        )
        SELECT
            segment, CAST(0 AS SMALLINT) AS doublings,
            CAST(CASE
                WHEN cardinality(codes) < 9 THEN cardinality(codes)
                ELSE 9 + floor(ln(CAST(cardinality(codes) AS DOUBLE PRECISION) / 9) / ln(CAST(1.2 AS DOUBLE PRECISION)))
            END AS INTEGER) AS band,
            ARRAY(
            SELECT element FROM unnest(codes) WITH ORDINALITY AS elements (element, place)
            WHERE element > 0 ORDER BY place
        ) AS codes
        FROM (SELECT segment, key_1, codes AS codes FROM gathered) AS tidied
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_own AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT id, band, count(*) AS count FROM (SELECT id, band
        FROM (
            -- An item alone is its pair with itself.
            SELECT band, first, unnest(codes[(place - 1) + 1:]) AS last
            FROM (SELECT band, codes, unnest(codes) AS first, generate_subscripts(codes, 1) AS place FROM basketsql_checked_baskets) AS entries
            WHERE first IN (SELECT first FROM (SELECT id, codes[1] AS first, codes[cardinality(codes)] AS last FROM basketsql_parts) AS wanted)
        ) AS pairs
        JOIN (SELECT id, codes[1] AS first, codes[cardinality(codes)] AS last FROM basketsql_parts) AS wanted USING (first, last)
        ) AS occurrences GROUP BY id, band
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_pooled AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT id, band, count(*) AS count FROM (SELECT id, band
        FROM (
            -- An item alone is its pair with itself.
            SELECT band, first, unnest(codes[(place - 1) + 1:]) AS last
            FROM (SELECT band, codes, unnest(codes) AS first, generate_subscripts(codes, 1) AS place FROM basketsql_baskets2) AS entries
            WHERE first IN (SELECT first FROM (SELECT id, codes[1] AS first, codes[cardinality(codes)] AS last FROM basketsql_pooled_parts) AS wanted)
        ) AS pairs
        JOIN (SELECT id, codes[1] AS first, codes[cardinality(codes)] AS last FROM basketsql_pooled_parts) AS wanted USING (first, last)
        ) AS occurrences GROUP BY id, band
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_counts2 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT parts.id, pooled.band, pooled.count - coalesce(own.count, 0) AS count
        FROM basketsql_parts AS parts
        JOIN basketsql_pooled_parts AS same ON same.codes = parts.ids
        JOIN basketsql_pooled AS pooled ON pooled.id = same.id
        LEFT JOIN basketsql_own AS own ON own.id = parts.id AND own.band = pooled.band
        WHERE pooled.count > coalesce(own.count, 0)
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_lattice2 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT id, segment, codes, CAST(coalesce(sum(count), 0) AS BIGINT) AS count
        FROM basketsql_parts
        LEFT JOIN basketsql_counts2 USING (id)
        GROUP BY id, segment, codes
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_judged AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH compared AS (
            SELECT
                itemset, findings.count, findings.expected, antecedent_count, alike, total AS n, (
            SELECT CAST(sum(total) AS BIGINT) FROM basketsql_segments
        ) - total AS n_there,
                whole.count AS count_there, explained.expected AS expected_there, side.count AS antecedent_there
            FROM basketsql_ranked AS findings
            JOIN basketsql_segments AS segments ON segments.segment = findings.segment
            JOIN basketsql_lattice2 AS whole ON whole.id = itemset
            JOIN basketsql_lattice2 AS side ON side.id = antecedent
            LEFT JOIN (SELECT id, max(expected) AS expected FROM (
            WITH splits AS (
                SELECT id, segment, length, count, one, (id # one) AS other
                FROM (
                    SELECT id, segment, 2 AS length, count, hashint8extended(codes[1], 0) AS one
                    FROM (
                SELECT * FROM basketsql_lattice2 WHERE id IN (SELECT itemset FROM basketsql_ranked)
            ) AS itemsets
                ) AS sides
            ),
            summed AS (
                SELECT
                    splits.id, splits.segment, length, splits.count, one, other,
                    sum(CAST(floor(1e9 * (CAST(x.count AS DOUBLE PRECISION) * y.count / bands.total) + 0.5e0) AS BIGINT)) AS billionths
                FROM splits
                JOIN basketsql_counts2 AS x ON x.id = one AND x.band >= length
                -- Each key is made from both of those, or a planner with no statistics might join on the band alone.
                JOIN basketsql_counts2 AS y ON y.id = (splits.id # x.id) AND y.band = greatest(x.band, length)
                JOIN (
                SELECT segments.segment, pooled.band, pooled.total - coalesce(own.total, 0) AS total
                FROM basketsql_segments AS segments
                CROSS JOIN (
                    SELECT 1 AS segment, band, CAST(sum(total) AS BIGINT) AS total FROM basketsql_bands GROUP BY band
                ) AS pooled
                LEFT JOIN basketsql_bands AS own ON own.segment = segments.segment AND own.band = pooled.band
                WHERE pooled.total > coalesce(own.total, 0)
            ) AS bands ON CAST(bands.segment AS BIGINT) * 4295967299 + bands.band = CAST(splits.segment AS BIGINT) * 4295967299 + x.band
                GROUP BY splits.id, splits.segment, length, splits.count, one, other
            )
            SELECT
                summed.id, summed.segment, length, summed.count, x.count AS a, y.count AS b, total AS n,
                CAST(greatest(billionths, 1) AS DOUBLE PRECISION) / 1e9 AS expected
            FROM summed
            JOIN basketsql_lattice2 AS x ON x.id = one
            JOIN basketsql_lattice2 AS y ON y.id = other
            JOIN (
                SELECT segment, (
                    SELECT CAST(sum(total) AS BIGINT) FROM basketsql_segments
                ) - total AS total FROM basketsql_segments
            ) AS segments ON segments.segment = summed.segment
        ) AS explanations GROUP BY id) AS explained
                ON explained.id = itemset
        ),
        tests AS (
            SELECT count(DISTINCT ids) * (SELECT count(*) FROM basketsql_segments) AS tests
            FROM basketsql_ranked JOIN basketsql_parts ON id = itemset
        )
        SELECT
            itemset, count_there / nullif(expected_there, 0) AS elsewhere_lift,
            greatest(
                least(CASE WHEN expected_there > 0 AND count > (count + count_there) * 1.1e0 * CAST(expected AS DOUBLE PRECISION) / (1.1e0 * expected + expected_there) THEN
                    CASE WHEN count > 0 THEN (count) * ln((count) / greatest((count + count_there) * 1.1e0 * CAST(expected AS DOUBLE PRECISION) / (1.1e0 * expected + expected_there), 1e-9)) ELSE 0 END
                    + CASE WHEN count_there > 0 THEN (count_there) * ln((count_there) / greatest(count + count_there - (count + count_there) * 1.1e0 * CAST(expected AS DOUBLE PRECISION) / (1.1e0 * expected + expected_there), 1e-9)) ELSE 0 END
                ELSE 0 END, CASE WHEN antecedent_there > 0 AND count > (count + count_there) * 1.1e0 * CAST(antecedent_count AS DOUBLE PRECISION) / (1.1e0 * antecedent_count + antecedent_there) THEN
                    CASE WHEN count > 0 THEN (count) * ln((count) / greatest((count + count_there) * 1.1e0 * CAST(antecedent_count AS DOUBLE PRECISION) / (1.1e0 * antecedent_count + antecedent_there), 1e-9)) ELSE 0 END
                    + CASE WHEN count_there > 0 THEN (count_there) * ln((count_there) / greatest(count + count_there - (count + count_there) * 1.1e0 * CAST(antecedent_count AS DOUBLE PRECISION) / (1.1e0 * antecedent_count + antecedent_there), 1e-9)) ELSE 0 END
                ELSE 0 END),
                CASE WHEN count_there = 0 THEN CASE WHEN n_there > 0 AND count > (count + count_there) * 1.1e0 * CAST(n AS DOUBLE PRECISION) / (1.1e0 * n + n_there) THEN
                    CASE WHEN count > 0 THEN (count) * ln((count) / greatest((count + count_there) * 1.1e0 * CAST(n AS DOUBLE PRECISION) / (1.1e0 * n + n_there), 1e-9)) ELSE 0 END
                    + CASE WHEN count_there > 0 THEN (count_there) * ln((count_there) / greatest(count + count_there - (count + count_there) * 1.1e0 * CAST(n AS DOUBLE PRECISION) / (1.1e0 * n + n_there), 1e-9)) ELSE 0 END
                ELSE 0 END ELSE 0 END
            ) / alike >= ln(CAST(tests AS DOUBLE PRECISION) * 20 / 1)
                AS is_distinctive
        FROM compared
        CROSS JOIN tests
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and segment and not customer %}
basketsql_as_rules AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH used AS MATERIALIZED (
            SELECT id, codes
            FROM basketsql_lattice
            WHERE id IN (SELECT unnest(ARRAY[antecedent, consequent]) FROM basketsql_ranked)
        ),
        sides AS MATERIALIZED (
            SELECT
                id, array_agg(names.item ORDER BY names.item_id) AS items
                , array_to_string(array_agg(name ORDER BY names.item_id), ', ') AS text
                , array_to_string(array_agg(coalesce((CAST(length((CAST(names.item_text AS TEXT) COLLATE "C")) AS TEXT) COLLATE "C") || ':' || (CAST(names.item_text AS TEXT) COLLATE "C"), '-') ORDER BY names.item_id), '') AS tokens
            FROM (SELECT id, unnest(codes) AS code FROM used AS coded) AS members
            JOIN (SELECT code, item_id FROM basketsql_codes) AS ids ON ids.code = members.code
            JOIN basketsql_names AS names ON names.item_id = ids.item_id
            GROUP BY id
        )
        SELECT
            segments.segment_1 AS "segment",
            md5(concat(coalesce((CAST(length((CAST(CASE
            WHEN pg_typeof(segment_1) = 'timestamptz'::regtype THEN ((CAST(translate(CAST(to_json(((CAST(CAST(to_json(segment_1) #>> '{}' AS TIMESTAMPTZ) AS TIMESTAMPTZ)) AT TIME ZONE 'UTC')) AS TEXT), 'T"', ' ') AS TEXT) COLLATE "C") || CASE WHEN isfinite(CAST(CAST(to_json(segment_1) #>> '{}' AS TIMESTAMPTZ) AS TIMESTAMPTZ)) THEN '+00' ELSE '' END)
            ELSE (CAST(segment_1 AS TEXT) COLLATE "C")
        END AS TEXT) COLLATE "C")) AS TEXT) COLLATE "C") || ':' || (CAST(CASE
            WHEN pg_typeof(segment_1) = 'timestamptz'::regtype THEN ((CAST(translate(CAST(to_json(((CAST(CAST(to_json(segment_1) #>> '{}' AS TIMESTAMPTZ) AS TIMESTAMPTZ)) AT TIME ZONE 'UTC')) AS TEXT), 'T"', ' ') AS TEXT) COLLATE "C") || CASE WHEN isfinite(CAST(CAST(to_json(segment_1) #>> '{}' AS TIMESTAMPTZ) AS TIMESTAMPTZ)) THEN '+00' ELSE '' END)
            ELSE (CAST(segment_1 AS TEXT) COLLATE "C")
        END AS TEXT) COLLATE "C"), '-'),
        '|', x.tokens, '|', y.tokens)) AS rule_id,
            x.text || ' => ' || y.text AS rule,
            x.items AS antecedent,
            y.items AS consequent,
            rules.count,
            antecedent_count,
            consequent_count,
            total AS total_baskets,
            CAST(rules.count AS DOUBLE PRECISION) / total AS support,
            CAST(rules.count AS DOUBLE PRECISION) / antecedent_count AS confidence,
            (CAST(rules.count AS DOUBLE PRECISION) * total) / (CAST(antecedent_count AS DOUBLE PRECISION) * consequent_count) AS lift,
            (CAST(rules.count AS DOUBLE PRECISION) + 1.9208e0
                - 1.96e0 * sqrt(rules.count * (CAST(antecedent_count - rules.count AS DOUBLE PRECISION) / antecedent_count) + 0.9604e0))
                / (CAST(antecedent_count AS DOUBLE PRECISION) + 3.8416e0) / (CAST(consequent_count AS DOUBLE PRECISION) / total) AS lift_low,
            (CAST(rules.count AS DOUBLE PRECISION) * total - CAST(antecedent_count AS DOUBLE PRECISION) * consequent_count) / total
                / total AS leverage,
            CASE
                WHEN consequent_count = total THEN NULL
                WHEN rules.count = antecedent_count THEN CAST('Infinity' AS DOUBLE PRECISION)
                ELSE CAST(total - consequent_count AS DOUBLE PRECISION) * antecedent_count
                    / (CAST(antecedent_count - rules.count AS DOUBLE PRECISION) * total)
            END AS conviction
            , rules.itemset AS basketsql_itemset, x.text AS antecedent_text, y.text AS consequent_text
        FROM basketsql_ranked AS rules
        JOIN sides AS x ON x.id = rules.antecedent
        JOIN sides AS y ON y.id = rules.consequent
        JOIN basketsql_segments AS segments ON segments.segment = rules.segment
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_result AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH spelled AS (
            SELECT itemset, array_to_string(array_agg(coalesce((CAST(length((CAST(item_text AS TEXT) COLLATE "C")) AS TEXT) COLLATE "C") || ':' || (CAST(item_text AS TEXT) COLLATE "C"), '-') ORDER BY item_text), '') AS tokens
            FROM (SELECT itemset, unnest(codes) AS code FROM basketsql_ranked AS findings) AS members
            JOIN (SELECT code, item_id FROM basketsql_codes) AS ids USING (code)
            JOIN basketsql_names AS names USING (item_id)
            GROUP BY itemset
        )
        SELECT
            rules."segment" AS "segment",
            findings.rank, rule_id, rule, rules.antecedent, rules.consequent, rules.count, confidence, lift,
            ARRAY(SELECT unnest(array_cat(rules.antecedent, rules.consequent)) ORDER BY 1) AS items,
            findings.expected,
            rules.count / findings.expected AS adjusted_lift,
            rules.count - findings.expected AS excess,
            -- A DOUBLE cannot hold a much smaller number.
            exp(greatest(findings.log_p, -700)) AS p_value
            , elsewhere.elsewhere_lift AS elsewhere_lift
            , elsewhere.is_distinctive AS is_distinctive
            , md5(concat(coalesce((CAST(length((CAST(CASE
            WHEN pg_typeof(rules."segment") = 'timestamptz'::regtype THEN ((CAST(translate(CAST(to_json(((CAST(CAST(to_json(rules."segment") #>> '{}' AS TIMESTAMPTZ) AS TIMESTAMPTZ)) AT TIME ZONE 'UTC')) AS TEXT), 'T"', ' ') AS TEXT) COLLATE "C") || CASE WHEN isfinite(CAST(CAST(to_json(rules."segment") #>> '{}' AS TIMESTAMPTZ) AS TIMESTAMPTZ)) THEN '+00' ELSE '' END)
            ELSE (CAST(rules."segment" AS TEXT) COLLATE "C")
        END AS TEXT) COLLATE "C")) AS TEXT) COLLATE "C") || ':' || (CAST(CASE
            WHEN pg_typeof(rules."segment") = 'timestamptz'::regtype THEN ((CAST(translate(CAST(to_json(((CAST(CAST(to_json(rules."segment") #>> '{}' AS TIMESTAMPTZ) AS TIMESTAMPTZ)) AT TIME ZONE 'UTC')) AS TEXT), 'T"', ' ') AS TEXT) COLLATE "C") || CASE WHEN isfinite(CAST(CAST(to_json(rules."segment") #>> '{}' AS TIMESTAMPTZ) AS TIMESTAMPTZ)) THEN '+00' ELSE '' END)
            ELSE (CAST(rules."segment" AS TEXT) COLLATE "C")
        END AS TEXT) COLLATE "C"), '-'),
        '|', spelled.tokens)) AS finding_id
            , antecedent_text AS antecedent_text
            , consequent_text AS consequent_text
        FROM basketsql_as_rules AS rules
        JOIN basketsql_ranked AS findings
            ON findings.itemset = rules.basketsql_itemset
        JOIN spelled ON spelled.itemset = findings.itemset
        JOIN basketsql_judged AS elsewhere ON elsewhere.itemset = findings.itemset
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
)
{%- endif %}
{%- if engine in ['postgres'] and segment and customer %}
basketsql_as_rules AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH used AS MATERIALIZED (
            SELECT id, codes
            FROM basketsql_lattice
            WHERE id IN (SELECT unnest(ARRAY[antecedent, consequent]) FROM basketsql_ranked)
        ),
        sides AS MATERIALIZED (
            SELECT
                id, array_agg(names.item ORDER BY names.item_id) AS items
                , array_to_string(array_agg(name ORDER BY names.item_id), ', ') AS text
                , array_to_string(array_agg(coalesce((CAST(length((CAST(names.item_text AS TEXT) COLLATE "C")) AS TEXT) COLLATE "C") || ':' || (CAST(names.item_text AS TEXT) COLLATE "C"), '-') ORDER BY names.item_id), '') AS tokens
            FROM (SELECT id, unnest(codes) AS code FROM used AS coded) AS members
            JOIN (SELECT code, item_id FROM basketsql_codes) AS ids ON ids.code = members.code
            JOIN basketsql_names AS names ON names.item_id = ids.item_id
            GROUP BY id
        )
        SELECT
            segments.segment_1 AS "segment",
            md5(concat(coalesce((CAST(length((CAST(CASE
            WHEN pg_typeof(segment_1) = 'timestamptz'::regtype THEN ((CAST(translate(CAST(to_json(((CAST(CAST(to_json(segment_1) #>> '{}' AS TIMESTAMPTZ) AS TIMESTAMPTZ)) AT TIME ZONE 'UTC')) AS TEXT), 'T"', ' ') AS TEXT) COLLATE "C") || CASE WHEN isfinite(CAST(CAST(to_json(segment_1) #>> '{}' AS TIMESTAMPTZ) AS TIMESTAMPTZ)) THEN '+00' ELSE '' END)
            ELSE (CAST(segment_1 AS TEXT) COLLATE "C")
        END AS TEXT) COLLATE "C")) AS TEXT) COLLATE "C") || ':' || (CAST(CASE
            WHEN pg_typeof(segment_1) = 'timestamptz'::regtype THEN ((CAST(translate(CAST(to_json(((CAST(CAST(to_json(segment_1) #>> '{}' AS TIMESTAMPTZ) AS TIMESTAMPTZ)) AT TIME ZONE 'UTC')) AS TEXT), 'T"', ' ') AS TEXT) COLLATE "C") || CASE WHEN isfinite(CAST(CAST(to_json(segment_1) #>> '{}' AS TIMESTAMPTZ) AS TIMESTAMPTZ)) THEN '+00' ELSE '' END)
            ELSE (CAST(segment_1 AS TEXT) COLLATE "C")
        END AS TEXT) COLLATE "C"), '-'),
        '|', x.tokens, '|', y.tokens)) AS rule_id,
            x.text || ' => ' || y.text AS rule,
            x.items AS antecedent,
            y.items AS consequent,
            rules.count,
            antecedent_count,
            consequent_count,
            total AS total_baskets,
            CAST(rules.count AS DOUBLE PRECISION) / total AS support,
            CAST(rules.count AS DOUBLE PRECISION) / antecedent_count AS confidence,
            (CAST(rules.count AS DOUBLE PRECISION) * total) / (CAST(antecedent_count AS DOUBLE PRECISION) * consequent_count) AS lift,
            (CAST(rules.count AS DOUBLE PRECISION) + 1.9208e0
                - 1.96e0 * sqrt(rules.count * (CAST(antecedent_count - rules.count AS DOUBLE PRECISION) / antecedent_count) + 0.9604e0))
                / (CAST(antecedent_count AS DOUBLE PRECISION) + 3.8416e0) / (CAST(consequent_count AS DOUBLE PRECISION) / total) AS lift_low,
            (CAST(rules.count AS DOUBLE PRECISION) * total - CAST(antecedent_count AS DOUBLE PRECISION) * consequent_count) / total
                / total AS leverage,
            CASE
                WHEN consequent_count = total THEN NULL
                WHEN rules.count = antecedent_count THEN CAST('Infinity' AS DOUBLE PRECISION)
                ELSE CAST(total - consequent_count AS DOUBLE PRECISION) * antecedent_count
                    / (CAST(antecedent_count - rules.count AS DOUBLE PRECISION) * total)
            END AS conviction
            , customers
            , rules.itemset AS basketsql_itemset, x.text AS antecedent_text, y.text AS consequent_text
        FROM basketsql_ranked AS rules
        JOIN sides AS x ON x.id = rules.antecedent
        JOIN sides AS y ON y.id = rules.consequent
        JOIN basketsql_segments AS segments ON segments.segment = rules.segment
        JOIN basketsql_customers AS evidence ON evidence.itemset = rules.itemset
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_result AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH spelled AS (
            SELECT itemset, array_to_string(array_agg(coalesce((CAST(length((CAST(item_text AS TEXT) COLLATE "C")) AS TEXT) COLLATE "C") || ':' || (CAST(item_text AS TEXT) COLLATE "C"), '-') ORDER BY item_text), '') AS tokens
            FROM (SELECT itemset, unnest(codes) AS code FROM basketsql_ranked AS findings) AS members
            JOIN (SELECT code, item_id FROM basketsql_codes) AS ids USING (code)
            JOIN basketsql_names AS names USING (item_id)
            GROUP BY itemset
        )
        SELECT
            rules."segment" AS "segment",
            findings.rank, rule_id, rule, rules.antecedent, rules.consequent, rules.count, confidence, lift,
            ARRAY(SELECT unnest(array_cat(rules.antecedent, rules.consequent)) ORDER BY 1) AS items,
            findings.expected,
            rules.count / findings.expected AS adjusted_lift,
            rules.count - findings.expected AS excess,
            -- A DOUBLE cannot hold a much smaller number.
            exp(greatest(findings.log_p, -700)) AS p_value
            , rules.customers
            , elsewhere.elsewhere_lift AS elsewhere_lift
            , elsewhere.is_distinctive AS is_distinctive
            , md5(concat(coalesce((CAST(length((CAST(CASE
            WHEN pg_typeof(rules."segment") = 'timestamptz'::regtype THEN ((CAST(translate(CAST(to_json(((CAST(CAST(to_json(rules."segment") #>> '{}' AS TIMESTAMPTZ) AS TIMESTAMPTZ)) AT TIME ZONE 'UTC')) AS TEXT), 'T"', ' ') AS TEXT) COLLATE "C") || CASE WHEN isfinite(CAST(CAST(to_json(rules."segment") #>> '{}' AS TIMESTAMPTZ) AS TIMESTAMPTZ)) THEN '+00' ELSE '' END)
            ELSE (CAST(rules."segment" AS TEXT) COLLATE "C")
        END AS TEXT) COLLATE "C")) AS TEXT) COLLATE "C") || ':' || (CAST(CASE
            WHEN pg_typeof(rules."segment") = 'timestamptz'::regtype THEN ((CAST(translate(CAST(to_json(((CAST(CAST(to_json(rules."segment") #>> '{}' AS TIMESTAMPTZ) AS TIMESTAMPTZ)) AT TIME ZONE 'UTC')) AS TEXT), 'T"', ' ') AS TEXT) COLLATE "C") || CASE WHEN isfinite(CAST(CAST(to_json(rules."segment") #>> '{}' AS TIMESTAMPTZ) AS TIMESTAMPTZ)) THEN '+00' ELSE '' END)
            ELSE (CAST(rules."segment" AS TEXT) COLLATE "C")
        END AS TEXT) COLLATE "C"), '-'),
        '|', spelled.tokens)) AS finding_id
            , antecedent_text AS antecedent_text
            , consequent_text AS consequent_text
        FROM basketsql_as_rules AS rules
        JOIN basketsql_ranked AS findings
            ON findings.itemset = rules.basketsql_itemset
        JOIN spelled ON spelled.itemset = findings.itemset
        JOIN basketsql_judged AS elsewhere ON elsewhere.itemset = findings.itemset
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
)
{%- endif %}
{%- if segment %}
SELECT * FROM basketsql_result AS result
ORDER BY "segment" ASC NULLS LAST, "rank" ASC NULLS LAST
{%- endif %}
{% endmacro %}

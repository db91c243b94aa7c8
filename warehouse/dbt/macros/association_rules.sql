{#- `make generated` writes this from sql/. Do not edit it. docs/sql.md has the arguments. -#}
{% macro association_rules(
    source, basket, item, min_support=none, min_confidence=0.1, min_count=none, max_length=3, label=none,
    segment=none, max_basket_size=5000
) %}
{%- set is_counted = min_count is not none %}
{%- set fewest = 2 if segment or min_support is none else 1 %}
{%- set min_count = basketsql.whole("min_count", min_count) if is_counted else fewest %}
{%- set usual = 0 if is_counted else basketsql.billionths("min_support", "1%") %}
{%- set min_support = usual if min_support is none else basketsql.billionths("min_support", min_support) %}
{%- set min_confidence = basketsql.billionths("min_confidence", min_confidence, true) %}
{%- set max_length = basketsql.whole("max_length", max_length, 2, 4) %}
{%- set max_basket_size = basketsql.whole("max_basket_size", max_basket_size) %}
{%- set basket, item = basketsql.key(basket), basketsql.column("item", item) %}
{%- set segment = basketsql.column("segment", segment) %}
{%- set label = basketsql.column("label", label) or "CAST(NULL AS TEXT)" %}
{%- set engine = basketsql.engine() %}
WITH
{%- if engine in ['duckdb'] and not segment %}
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
{%- if engine in ['duckdb'] and segment %}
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
{%- if engine in ['duckdb'] %}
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
                    CAST(((CAST(total AS HUGEINT) * {{ min_support }} + 1000000000 - 1) // 1000000000) AS BIGINT),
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
                    CAST(((CAST(total AS HUGEINT) * {{ min_support }} + 1000000000 - 1) // 1000000000) AS BIGINT),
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
basketsql_baskets AS MATERIALIZED (
    SELECT
        segment, CAST(0 AS SMALLINT) AS doublings,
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
        JOIN basketsql_codes AS codes ON codes.item = entries.item
    ) AS entries
        GROUP BY key_1
    ) AS gathered
),
{%- endif %}
{%- if engine in ['duckdb'] and segment %}
basketsql_baskets AS MATERIALIZED (
    SELECT
        segment, CAST(0 AS SMALLINT) AS doublings,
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
        JOIN basketsql_codes AS codes ON codes.item = entries.item AND codes.segment_1 IS NOT DISTINCT FROM entries.segment_1
    ) AS entries
        GROUP BY segment, key_1
    ) AS gathered
),
{%- endif %}
{%- if engine in ['duckdb'] %}
basketsql_checked_baskets AS MATERIALIZED (
    SELECT * FROM basketsql_baskets WHERE (SELECT CASE WHEN max(len(codes)) > {{ max_basket_size }} THEN error('a basket has more than max_basket_size ({{ max_basket_size }}) frequent items') ELSE true END FROM basketsql_baskets)
),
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
{%- endif %}
{%- if engine in ['duckdb'] and max_length in [3, 4] %}
basketsql_positions AS MATERIALIZED (
    SELECT *, CAST(
        row_number() OVER (ORDER BY head ASC, doublings ASC)
            - rank() OVER (ORDER BY head ASC, doublings ASC) AS INTEGER
    ) AS position
    FROM (
        SELECT head, doublings, codes[place + 1:] AS tail
        FROM (SELECT *, unnest(codes) AS head, unnest(range(1, len(codes) + 1)) AS place FROM basketsql_checked_baskets AS baskets) AS placed
        WHERE place <= len(codes) - 1 AND head IS NOT NULL
    ) AS suffixes
),
{%- endif %}
{%- if engine in ['duckdb'] %}
basketsql_level_1 AS MATERIALIZED (
    SELECT
        code AS itemset, segment AS prefix, segment, code AS item_1, count, min_count,
        hash(CAST(code AS BIGINT)) AS fingerprint, false AS is_implied
    FROM basketsql_items
),
{%- endif %}
{%- if engine in ['duckdb'] and max_length in [2] %}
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
{%- endif %}
{%- if engine in ['duckdb'] and max_length in [3, 4] %}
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
            FROM basketsql_positions AS suffixes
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
{%- endif %}
{%- if engine in ['duckdb'] and max_length in [3] %}
basketsql_level_2 AS MATERIALIZED (
    SELECT * FROM basketsql_counted_2
    WHERE (
        SELECT CASE WHEN sum(amount) > 10000000 THEN error('level 2 shows more than max_itemsets (10,000,000) frequent itemsets; raise min_support or min_count, or lower max_length') ELSE true END
        FROM (
            SELECT 0 AS amount
            UNION ALL SELECT count(*) FROM basketsql_level_1
            UNION ALL SELECT count(*) FROM basketsql_counted_2
            UNION ALL SELECT itemsets FROM (
                WITH reaches AS (
                    SELECT
                        segment, prefix, count(*) AS siblings,
                        least(
                            2,
                            coalesce(((prefix_count - min_count) // nullif(prefix_count - count, 0)), 2)
                        ) AS reach
                    FROM basketsql_counted_2
                    GROUP BY 1, 2, 4
                ),
                choices AS (
                    SELECT segment, CAST(j AS DOUBLE) AS j, CAST(sum(siblings) AS DOUBLE) AS n
                    FROM (SELECT *, unnest(range(2, reach + 1)) AS j FROM reaches) AS sizes
                    GROUP BY segment, prefix, sizes.j
                )
                -- Stirling's lower bound on n choose j.
                SELECT
                    segment, sum(
                        floor(0.999 * exp(least(40, n * ln(n) - j * ln(j) - (n - j) * ln(n - j) - ln(8 * j * (n - j) / n) / 2))) * 1e0
                    ) AS itemsets
                FROM choices
                WHERE n > j
                GROUP BY segment
            ) AS sure
        ) AS amounts
    )
),
{%- endif %}
{%- if engine in ['duckdb'] and max_length in [4] %}
basketsql_level_2 AS MATERIALIZED (
    SELECT * FROM basketsql_counted_2
    WHERE (
        SELECT CASE WHEN sum(amount) > 10000000 THEN error('level 2 shows more than max_itemsets (10,000,000) frequent itemsets; raise min_support or min_count, or lower max_length') ELSE true END
        FROM (
            SELECT 0 AS amount
            UNION ALL SELECT count(*) FROM basketsql_level_1
            UNION ALL SELECT count(*) FROM basketsql_counted_2
            UNION ALL SELECT itemsets FROM (
                WITH reaches AS (
                    SELECT
                        segment, prefix, count(*) AS siblings,
                        least(
                            3,
                            coalesce(((prefix_count - min_count) // nullif(prefix_count - count, 0)), 3)
                        ) AS reach
                    FROM basketsql_counted_2
                    GROUP BY 1, 2, 4
                ),
                choices AS (
                    SELECT segment, CAST(j AS DOUBLE) AS j, CAST(sum(siblings) AS DOUBLE) AS n
                    FROM (SELECT *, unnest(range(2, reach + 1)) AS j FROM reaches) AS sizes
                    GROUP BY segment, prefix, sizes.j
                )
                -- Stirling's lower bound on n choose j.
                SELECT
                    segment, sum(
                        floor(0.999 * exp(least(40, n * ln(n) - j * ln(j) - (n - j) * ln(n - j) - ln(8 * j * (n - j) / n) / 2))) * 1e0
                    ) AS itemsets
                FROM choices
                WHERE n > j
                GROUP BY segment
            ) AS sure
        ) AS amounts
    )
),
{%- endif %}
{%- if engine in ['duckdb'] and max_length in [3, 4] %}
basketsql_first_candidates_3 AS MATERIALIZED (
    SELECT * FROM (
        WITH joined AS (
            SELECT
                x.itemset AS left_id, y.itemset AS right_id, x.item_1,
                xor(x.fingerprint, hash(CAST(y.item_2 AS BIGINT))) AS fingerprint
            FROM basketsql_level_2 AS x
            JOIN basketsql_level_2 AS y ON y.prefix = x.prefix AND y.item_2 > x.item_2
            WHERE NOT x.is_implied AND NOT y.is_implied AND y.count >= x.min_count
                -- Prune by the subset without the first item.
                AND (
                    xor(xor(x.fingerprint, hash(CAST(y.item_2 AS BIGINT))), hash(CAST(x.item_1 AS BIGINT))) IN (SELECT fingerprint FROM basketsql_level_2)
                )
        )
        SELECT left_id, right_id FROM joined
    ) AS rows LIMIT 50000001
),
basketsql_candidates_3 AS MATERIALIZED (
    SELECT * FROM basketsql_first_candidates_3
    WHERE (
        SELECT CASE WHEN sum(amount) > 50000000 THEN error('level 3 has more than 50,000,000 candidates, 5 times max_itemsets; raise min_support or min_count, or lower max_length') ELSE true END
        FROM (
            SELECT 0 AS amount
            UNION ALL SELECT count(*) FROM basketsql_first_candidates_3
        ) AS amounts
    )
),
basketsql_bitmaps_2 AS MATERIALIZED (
    WITH words AS (
        SELECT
            itemset, word_key - word_key % 126 AS position, word_key % 126 AS doublings,
            bit_or(bit) AS word
        FROM (
        SELECT needed.itemset, word_key, bit
        FROM (
            SELECT before + other AS pair, word_key, bit
            FROM (
                SELECT before, word_key, bit, unnest(tail) AS other
                FROM (
                    SELECT (CAST(head AS BIGINT) * (2147483647 - CAST(head AS BIGINT)) // 2) AS before, tail, position - position % 126 + doublings AS word_key,
                CAST(1 AS HUGEINT) << CAST(position % 126 AS INTEGER) AS bit
                    FROM basketsql_positions AS positions
                ) AS bits
            ) AS others
        ) AS pairs
        JOIN (SELECT unnest(list(small), recursive := true) FROM (SELECT itemset, (CAST(prefix AS BIGINT) * (2147483647 - CAST(prefix AS BIGINT)) // 2) + sibling AS pair FROM (
            SELECT itemset, prefix, sibling FROM basketsql_level_2 AS level
            WHERE itemset IN (SELECT unnest([left_id, right_id]) FROM basketsql_candidates_3)
        ) AS needed) AS small) AS needed USING (pair)
    ) AS held
        GROUP BY itemset, word_key
    )
    SELECT
        itemset, CAST(((position // 504) * 1 + 0) * 64 + doublings AS BIGINT) AS block,
        bit_or(CASE WHEN position % 504 = 0 THEN word ELSE 0 END) AS w0,
        bit_or(CASE WHEN position % 504 = 126 THEN word ELSE 0 END) AS w1,
        bit_or(CASE WHEN position % 504 = 252 THEN word ELSE 0 END) AS w2,
        bit_or(CASE WHEN position % 504 = 378 THEN word ELSE 0 END) AS w3
    FROM words
    GROUP BY 1, 2
),
basketsql_counted_3 AS MATERIALIZED (
    SELECT
        CAST(row_number() OVER () + 0 AS INTEGER) AS itemset,
        left_id AS prefix, right_id AS sibling, x.segment,
        x.item_1, x.item_2, y.item_2 AS item_3,
        counts.count, x.count AS prefix_count, x.min_count,
        xor(x.fingerprint, hash(CAST(y.item_2 AS BIGINT))) AS fingerprint,
        false AS is_implied
    FROM (
        SELECT
            left_id, right_id,
            CAST(sum(
                CAST(bit_count(x.w0 & y.w0) AS SMALLINT)
                + CAST(bit_count(x.w1 & y.w1) AS SMALLINT)
                + CAST(bit_count(x.w2 & y.w2) AS SMALLINT)
                + CAST(bit_count(x.w3 & y.w3) AS SMALLINT)
            ) AS BIGINT) AS count
        FROM basketsql_bitmaps_2 AS x
        JOIN basketsql_candidates_3 AS candidates ON candidates.left_id = x.itemset
        JOIN basketsql_bitmaps_2 AS y ON CAST(y.itemset AS BIGINT) * 4294967296 + y.block = CAST(right_id AS BIGINT) * 4294967296 + x.block
        GROUP BY left_id, right_id
    ) AS counts
    JOIN basketsql_level_2 AS x ON x.itemset = counts.left_id
    JOIN basketsql_level_2 AS y ON y.itemset = counts.right_id
    WHERE counts.count >= x.min_count
),
{%- endif %}
{%- if engine in ['duckdb'] and max_length in [3] %}
basketsql_level_3 AS MATERIALIZED (
    SELECT * FROM basketsql_counted_3
    WHERE (
        SELECT CASE WHEN sum(amount) > 10000000 THEN error('level 3 shows more than max_itemsets (10,000,000) frequent itemsets; raise min_support or min_count, or lower max_length') ELSE true END
        FROM (
            SELECT 0 AS amount
            UNION ALL SELECT count(*) FROM basketsql_level_1
            UNION ALL SELECT count(*) FROM basketsql_level_2
            UNION ALL SELECT count(*) FROM basketsql_counted_3
        ) AS amounts
    )
),
basketsql_found AS MATERIALIZED (
    SELECT segment, [item_1] AS codes, count FROM basketsql_level_1 WHERE min_count IS NOT NULL
    UNION ALL
    SELECT segment, [item_1, item_2] AS codes, count FROM basketsql_level_2 WHERE min_count IS NOT NULL
    UNION ALL
    SELECT segment, [item_1, item_2, item_3] AS codes, count FROM basketsql_level_3 WHERE min_count IS NOT NULL
),
{%- endif %}
{%- if engine in ['duckdb'] and max_length in [4] %}
basketsql_level_3 AS MATERIALIZED (
    SELECT * FROM basketsql_counted_3
    WHERE (
        SELECT CASE WHEN sum(amount) > 10000000 THEN error('level 3 shows more than max_itemsets (10,000,000) frequent itemsets; raise min_support or min_count, or lower max_length') ELSE true END
        FROM (
            SELECT 0 AS amount
            UNION ALL SELECT count(*) FROM basketsql_level_1
            UNION ALL SELECT count(*) FROM basketsql_level_2
            UNION ALL SELECT count(*) FROM basketsql_counted_3
            UNION ALL SELECT itemsets FROM (
                WITH reaches AS (
                    SELECT
                        segment, prefix, count(*) AS siblings,
                        least(
                            2,
                            coalesce(((prefix_count - min_count) // nullif(prefix_count - count, 0)), 2)
                        ) AS reach
                    FROM basketsql_counted_3
                    GROUP BY 1, 2, 4
                ),
                choices AS (
                    SELECT segment, CAST(j AS DOUBLE) AS j, CAST(sum(siblings) AS DOUBLE) AS n
                    FROM (SELECT *, unnest(range(2, reach + 1)) AS j FROM reaches) AS sizes
                    GROUP BY segment, prefix, sizes.j
                )
                -- Stirling's lower bound on n choose j.
                SELECT
                    segment, sum(
                        floor(0.999 * exp(least(40, n * ln(n) - j * ln(j) - (n - j) * ln(n - j) - ln(8 * j * (n - j) / n) / 2))) * 1e0
                    ) AS itemsets
                FROM choices
                WHERE n > j
                GROUP BY segment
            ) AS sure
        ) AS amounts
    )
),
basketsql_first_candidates_4 AS MATERIALIZED (
    SELECT * FROM (
        WITH joined AS (
            SELECT
                x.itemset AS left_id, y.itemset AS right_id, x.item_1, x.item_2,
                xor(x.fingerprint, hash(CAST(y.item_3 AS BIGINT))) AS fingerprint
            FROM basketsql_level_3 AS x
            JOIN basketsql_level_3 AS y ON y.prefix = x.prefix AND y.item_3 > x.item_3
            WHERE NOT x.is_implied AND NOT y.is_implied AND y.count >= x.min_count
                -- Prune by the subset without the first item.
                AND (
                    xor(xor(x.fingerprint, hash(CAST(y.item_3 AS BIGINT))), hash(CAST(x.item_1 AS BIGINT))) IN (SELECT fingerprint FROM basketsql_level_3)
                )
        )
        -- Prune by the subsets without each item between the first and the last two.
        , subsets AS (
            SELECT left_id, right_id, xor(fingerprint, hash(CAST(left_out AS BIGINT))) AS fingerprint
            FROM (SELECT left_id, right_id, fingerprint, unnest([item_2]) AS left_out FROM joined) AS members
        ),
        pruned AS (
            SELECT left_id, right_id FROM subsets
            WHERE NOT EXISTS (SELECT 1 FROM basketsql_level_3 AS frequent WHERE frequent.fingerprint = subsets.fingerprint)
        )
        SELECT left_id, right_id FROM joined
        WHERE NOT EXISTS (SELECT 1 FROM pruned WHERE pruned.left_id = joined.left_id AND pruned.right_id = joined.right_id)
    ) AS rows LIMIT 50000001
),
basketsql_candidates_4 AS MATERIALIZED (
    SELECT * FROM basketsql_first_candidates_4
    WHERE (
        SELECT CASE WHEN sum(amount) > 50000000 THEN error('level 4 has more than 50,000,000 candidates, 5 times max_itemsets; raise min_support or min_count, or lower max_length') ELSE true END
        FROM (
            SELECT 0 AS amount
            UNION ALL SELECT count(*) FROM basketsql_first_candidates_4
        ) AS amounts
    )
),
basketsql_bitmaps_3 AS MATERIALIZED (
    SELECT * FROM (
        SELECT
            needed.itemset, x.block,
            x.w0 & y.w0 AS w0,
            x.w1 & y.w1 AS w1,
            x.w2 & y.w2 AS w2,
            x.w3 & y.w3 AS w3
        FROM basketsql_bitmaps_2 AS x
        JOIN (
        SELECT itemset, prefix, sibling FROM basketsql_level_3 AS level
        WHERE itemset IN (SELECT unnest([left_id, right_id]) FROM basketsql_candidates_4)
    ) AS needed ON needed.prefix = x.itemset
        JOIN basketsql_bitmaps_2 AS y ON CAST(y.itemset AS BIGINT) * 4294967296 + y.block = CAST(needed.sibling AS BIGINT) * 4294967296 + x.block
    ) AS anded
    WHERE (w0 | w1 | w2 | w3) <> 0
),
basketsql_counted_4 AS MATERIALIZED (
    SELECT
        CAST(row_number() OVER () + 0 AS INTEGER) AS itemset,
        left_id AS prefix, right_id AS sibling, x.segment,
        x.item_1, x.item_2, x.item_3, y.item_3 AS item_4,
        counts.count, x.count AS prefix_count, x.min_count,
        xor(x.fingerprint, hash(CAST(y.item_3 AS BIGINT))) AS fingerprint,
        false AS is_implied
    FROM (
        SELECT
            left_id, right_id,
            CAST(sum(
                CAST(bit_count(x.w0 & y.w0) AS SMALLINT)
                + CAST(bit_count(x.w1 & y.w1) AS SMALLINT)
                + CAST(bit_count(x.w2 & y.w2) AS SMALLINT)
                + CAST(bit_count(x.w3 & y.w3) AS SMALLINT)
            ) AS BIGINT) AS count
        FROM basketsql_bitmaps_3 AS x
        JOIN basketsql_candidates_4 AS candidates ON candidates.left_id = x.itemset
        JOIN basketsql_bitmaps_3 AS y ON CAST(y.itemset AS BIGINT) * 4294967296 + y.block = CAST(right_id AS BIGINT) * 4294967296 + x.block
        GROUP BY left_id, right_id
    ) AS counts
    JOIN basketsql_level_3 AS x ON x.itemset = counts.left_id
    JOIN basketsql_level_3 AS y ON y.itemset = counts.right_id
    WHERE counts.count >= x.min_count
),
basketsql_level_4 AS MATERIALIZED (
    SELECT * FROM basketsql_counted_4
    WHERE (
        SELECT CASE WHEN sum(amount) > 10000000 THEN error('level 4 shows more than max_itemsets (10,000,000) frequent itemsets; raise min_support or min_count, or lower max_length') ELSE true END
        FROM (
            SELECT 0 AS amount
            UNION ALL SELECT count(*) FROM basketsql_level_1
            UNION ALL SELECT count(*) FROM basketsql_level_2
            UNION ALL SELECT count(*) FROM basketsql_level_3
            UNION ALL SELECT count(*) FROM basketsql_counted_4
        ) AS amounts
    )
),
basketsql_found AS MATERIALIZED (
    SELECT segment, [item_1] AS codes, count FROM basketsql_level_1 WHERE min_count IS NOT NULL
    UNION ALL
    SELECT segment, [item_1, item_2] AS codes, count FROM basketsql_level_2 WHERE min_count IS NOT NULL
    UNION ALL
    SELECT segment, [item_1, item_2, item_3] AS codes, count FROM basketsql_level_3 WHERE min_count IS NOT NULL
    UNION ALL
    SELECT segment, [item_1, item_2, item_3, item_4] AS codes, count FROM basketsql_level_4 WHERE min_count IS NOT NULL
),
{%- endif %}
{%- if engine in ['duckdb'] %}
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
basketsql_first_consequents_1 AS MATERIALIZED (
    WITH proposed AS (
        SELECT itemset, segment, length, count, CAST(0 AS UBIGINT) AS prefix, last
        FROM (
            SELECT
                id AS itemset, segment, len(codes) AS length, count,
                unnest(CASE WHEN len(CASE WHEN is_found THEN codes END) > 1 THEN CASE WHEN is_found THEN codes END END) AS last
            FROM basketsql_lattice AS found
        ) AS members
    ),
    sided AS (
        SELECT *, xor(prefix, hash(CAST(last AS BIGINT))) AS consequent FROM proposed
    )
    SELECT sided.*, antecedent.id AS antecedent, antecedent.count AS antecedent_count
    FROM sided
    JOIN basketsql_lattice AS antecedent ON antecedent.id = xor(itemset, consequent)
    WHERE CAST(sided.count AS HUGEINT) * 1000000000 >= CAST(antecedent.count AS HUGEINT) * {{ min_confidence }}
    LIMIT 10000001
),
basketsql_consequents_1 AS MATERIALIZED (
    SELECT * FROM basketsql_first_consequents_1
    WHERE (
        SELECT CASE WHEN sum(amount) > 10000000 THEN error('there are more than max_rules (10,000,000) rules; raise min_confidence, or raise min_support or min_count, or lower max_length') ELSE true END
        FROM (
            SELECT 0 AS amount
            UNION ALL SELECT count(*) FROM basketsql_first_consequents_1
        ) AS amounts
    )
),
{%- endif %}
{%- if engine in ['duckdb'] and max_length in [2] %}
basketsql_rules AS MATERIALIZED (
    SELECT
        itemset, antecedent, consequent, rules.segment,
        rules.count, antecedent_count, right_side.count AS consequent_count
    FROM (
        SELECT * FROM basketsql_consequents_1 AS one
    ) AS rules
    JOIN basketsql_lattice AS right_side ON right_side.id = consequent
    WHERE true
),
{%- endif %}
{%- if engine in ['duckdb'] and max_length in [3, 4] %}
basketsql_first_consequents_2 AS MATERIALIZED (
    WITH proposed AS (
        SELECT x.itemset, x.segment, x.length, x.count, x.consequent AS prefix, y.last
        FROM basketsql_consequents_1 AS x
        JOIN basketsql_consequents_1 AS y ON y.itemset = x.itemset AND y.prefix = x.prefix AND y.last > x.last
        -- The antecedent must keep an item.
        WHERE x.length > 2
    ),
    sided AS (
        SELECT *, xor(prefix, hash(CAST(last AS BIGINT))) AS consequent FROM proposed
    )
    SELECT sided.*, antecedent.id AS antecedent, antecedent.count AS antecedent_count
    FROM sided
    JOIN basketsql_lattice AS antecedent ON antecedent.id = xor(itemset, consequent)
    WHERE CAST(sided.count AS HUGEINT) * 1000000000 >= CAST(antecedent.count AS HUGEINT) * {{ min_confidence }}
    LIMIT 10000001
),
basketsql_consequents_2 AS MATERIALIZED (
    SELECT * FROM basketsql_first_consequents_2
    WHERE (
        SELECT CASE WHEN sum(amount) > 10000000 THEN error('there are more than max_rules (10,000,000) rules; raise min_confidence, or raise min_support or min_count, or lower max_length') ELSE true END
        FROM (
            SELECT 0 AS amount
            UNION ALL SELECT count(*) FROM basketsql_consequents_1
            UNION ALL SELECT count(*) FROM basketsql_first_consequents_2
        ) AS amounts
    )
),
{%- endif %}
{%- if engine in ['duckdb'] and max_length in [3] %}
basketsql_rules AS MATERIALIZED (
    SELECT
        itemset, antecedent, consequent, rules.segment,
        rules.count, antecedent_count, right_side.count AS consequent_count
    FROM (
        SELECT * FROM basketsql_consequents_1 AS one UNION ALL
        SELECT * FROM basketsql_consequents_2 AS one
    ) AS rules
    JOIN basketsql_lattice AS right_side ON right_side.id = consequent
    WHERE true
),
{%- endif %}
{%- if engine in ['duckdb'] and max_length in [4] %}
basketsql_first_consequents_3 AS MATERIALIZED (
    WITH proposed AS (
        SELECT x.itemset, x.segment, x.length, x.count, x.consequent AS prefix, y.last
        FROM basketsql_consequents_2 AS x
        JOIN basketsql_consequents_2 AS y ON y.itemset = x.itemset AND y.prefix = x.prefix AND y.last > x.last
        -- The antecedent must keep an item.
        WHERE x.length > 3
    ),
    sided AS (
        SELECT *, xor(prefix, hash(CAST(last AS BIGINT))) AS consequent FROM proposed
    )
    SELECT sided.*, antecedent.id AS antecedent, antecedent.count AS antecedent_count
    FROM sided
    JOIN basketsql_lattice AS antecedent ON antecedent.id = xor(itemset, consequent)
    WHERE CAST(sided.count AS HUGEINT) * 1000000000 >= CAST(antecedent.count AS HUGEINT) * {{ min_confidence }}
    LIMIT 10000001
),
basketsql_consequents_3 AS MATERIALIZED (
    SELECT * FROM basketsql_first_consequents_3
    WHERE (
        SELECT CASE WHEN sum(amount) > 10000000 THEN error('there are more than max_rules (10,000,000) rules; raise min_confidence, or raise min_support or min_count, or lower max_length') ELSE true END
        FROM (
            SELECT 0 AS amount
            UNION ALL SELECT count(*) FROM basketsql_consequents_1
            UNION ALL SELECT count(*) FROM basketsql_consequents_2
            UNION ALL SELECT count(*) FROM basketsql_first_consequents_3
        ) AS amounts
    )
),
basketsql_rules AS MATERIALIZED (
    SELECT
        itemset, antecedent, consequent, rules.segment,
        rules.count, antecedent_count, right_side.count AS consequent_count
    FROM (
        SELECT * FROM basketsql_consequents_1 AS one UNION ALL
        SELECT * FROM basketsql_consequents_2 AS one UNION ALL
        SELECT * FROM basketsql_consequents_3 AS one
    ) AS rules
    JOIN basketsql_lattice AS right_side ON right_side.id = consequent
    WHERE true
),
{%- endif %}
{%- if engine in ['duckdb'] and not segment %}
basketsql_result AS MATERIALIZED (
    WITH used AS MATERIALIZED (
        SELECT id, codes
        FROM basketsql_lattice
        WHERE id IN (SELECT unnest([antecedent, consequent]) FROM basketsql_rules)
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
    FROM basketsql_rules AS rules
    JOIN sides AS x ON x.id = rules.antecedent
    JOIN sides AS y ON y.id = rules.consequent
    JOIN basketsql_checked_keys AS segments ON segments.segment = rules.segment
)
SELECT * FROM basketsql_result AS result
ORDER BY "lift_low" DESC NULLS LAST, "count" DESC NULLS LAST, "rule" COLLATE "C" ASC NULLS LAST, "rule_id" ASC NULLS LAST
{%- endif %}
{%- if engine in ['duckdb'] and segment %}
basketsql_result AS MATERIALIZED (
    WITH used AS MATERIALIZED (
        SELECT id, codes
        FROM basketsql_lattice
        WHERE id IN (SELECT unnest([antecedent, consequent]) FROM basketsql_rules)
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
    FROM basketsql_rules AS rules
    JOIN sides AS x ON x.id = rules.antecedent
    JOIN sides AS y ON y.id = rules.consequent
    JOIN basketsql_checked_keys AS segments ON segments.segment = rules.segment
)
SELECT * FROM basketsql_result AS result
ORDER BY "lift_low" DESC NULLS LAST, "count" DESC NULLS LAST, "segment" ASC NULLS LAST, "rule" COLLATE "C" ASC NULLS LAST, "rule_id" ASC NULLS LAST
{%- endif %}
{%- if engine in ['postgres'] and not segment %}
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
                        CAST(div(CAST(total AS NUMERIC) * {{ min_support }} + 1000000000 - 1, 1000000000) AS BIGINT),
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
{%- if engine in ['postgres'] and segment %}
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
                        CAST(div(CAST(total AS NUMERIC) * {{ min_support }} + 1000000000 - 1, 1000000000) AS BIGINT),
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
            JOIN basketsql_codes AS codes ON codes.item = entries.item
        ) AS entries
            WHERE true
            GROUP BY key_1
        )
        SELECT
            segment, CAST(0 AS SMALLINT) AS doublings,
            codes AS codes
        FROM gathered
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and segment %}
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
            JOIN basketsql_codes AS codes ON codes.item = entries.item AND ARRAY[codes.segment_1] = ARRAY[entries.segment_1]
        ) AS entries
            WHERE true
            GROUP BY segment, key_1
        )
        SELECT
            segment, CAST(0 AS SMALLINT) AS doublings,
            codes AS codes
        FROM gathered
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] %}
basketsql_checked_baskets AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT * FROM basketsql_baskets WHERE (SELECT CASE WHEN max(cardinality(codes)) > {{ max_basket_size }} THEN CAST((SELECT 'a basket has more than max_basket_size ({{ max_basket_size }}) frequent items') AS BOOLEAN) ELSE true END FROM basketsql_baskets)
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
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
{%- endif %}
{%- if engine in ['postgres'] and max_length in [3, 4] %}
basketsql_positions AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT *, CAST(row_number() OVER (PARTITION BY head, doublings) - 1 AS INTEGER) AS position
        FROM (
            SELECT head, doublings, codes[place + 1:] AS tail
            FROM (SELECT *, unnest(codes) AS head, generate_subscripts(codes, 1) AS place FROM basketsql_checked_baskets AS baskets) AS placed
            WHERE place <= cardinality(codes) - 1 AND head IS NOT NULL
        ) AS suffixes
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] %}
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
{%- endif %}
{%- if engine in ['postgres'] and max_length in [2] %}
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
{%- endif %}
{%- if engine in ['postgres'] and max_length in [3, 4] %}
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
                FROM basketsql_positions AS suffixes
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
{%- endif %}
{%- if engine in ['postgres'] and max_length in [3] %}
basketsql_level_2 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT * FROM basketsql_counted_2
        WHERE (
            SELECT CASE WHEN sum(amount) > 10000000 THEN CAST((SELECT 'level 2 shows more than max_itemsets (10,000,000) frequent itemsets; raise min_support or min_count, or lower max_length') AS BOOLEAN) ELSE true END
            FROM (
                SELECT 0 AS amount
                UNION ALL SELECT count(*) FROM basketsql_level_1
                UNION ALL SELECT count(*) FROM basketsql_counted_2
                UNION ALL SELECT itemsets FROM (
                    WITH reaches AS (
                        SELECT
                            segment, prefix, count(*) AS siblings,
                            least(
                                2,
                                coalesce(((prefix_count - min_count) / nullif(prefix_count - count, 0)), 2)
                            ) AS reach
                        FROM basketsql_counted_2
                        GROUP BY 1, 2, 4
                    ),
                    choices AS (
                        SELECT segment, CAST(j AS DOUBLE PRECISION) AS j, CAST(sum(siblings) AS DOUBLE PRECISION) AS n
                        FROM (SELECT *, generate_series(2, reach) AS j FROM reaches) AS sizes
                        GROUP BY segment, prefix, sizes.j
                    )
                    -- Stirling's lower bound on n choose j.
                    SELECT
                        segment, sum(
                            floor(0.999 * exp(least(40, n * ln(n) - j * ln(j) - (n - j) * ln(n - j) - ln(8 * j * (n - j) / n) / 2))) * 1e0
                        ) AS itemsets
                    FROM choices
                    WHERE n > j
                    GROUP BY segment
                ) AS sure
            ) AS amounts
        )
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and max_length in [4] %}
basketsql_level_2 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT * FROM basketsql_counted_2
        WHERE (
            SELECT CASE WHEN sum(amount) > 10000000 THEN CAST((SELECT 'level 2 shows more than max_itemsets (10,000,000) frequent itemsets; raise min_support or min_count, or lower max_length') AS BOOLEAN) ELSE true END
            FROM (
                SELECT 0 AS amount
                UNION ALL SELECT count(*) FROM basketsql_level_1
                UNION ALL SELECT count(*) FROM basketsql_counted_2
                UNION ALL SELECT itemsets FROM (
                    WITH reaches AS (
                        SELECT
                            segment, prefix, count(*) AS siblings,
                            least(
                                3,
                                coalesce(((prefix_count - min_count) / nullif(prefix_count - count, 0)), 3)
                            ) AS reach
                        FROM basketsql_counted_2
                        GROUP BY 1, 2, 4
                    ),
                    choices AS (
                        SELECT segment, CAST(j AS DOUBLE PRECISION) AS j, CAST(sum(siblings) AS DOUBLE PRECISION) AS n
                        FROM (SELECT *, generate_series(2, reach) AS j FROM reaches) AS sizes
                        GROUP BY segment, prefix, sizes.j
                    )
                    -- Stirling's lower bound on n choose j.
                    SELECT
                        segment, sum(
                            floor(0.999 * exp(least(40, n * ln(n) - j * ln(j) - (n - j) * ln(n - j) - ln(8 * j * (n - j) / n) / 2))) * 1e0
                        ) AS itemsets
                    FROM choices
                    WHERE n > j
                    GROUP BY segment
                ) AS sure
            ) AS amounts
        )
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and max_length in [3, 4] %}
basketsql_first_candidates_3 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT * FROM (
            WITH joined AS (
                SELECT
                    x.itemset AS left_id, y.itemset AS right_id, x.item_1,
                    (x.fingerprint # hashint8extended(y.item_2, 0)) AS fingerprint
                FROM basketsql_level_2 AS x
                JOIN basketsql_level_2 AS y ON y.prefix = x.prefix AND y.item_2 > x.item_2
                WHERE NOT x.is_implied AND NOT y.is_implied AND y.count >= x.min_count
                    -- Prune by the subset without the first item.
                    AND (
                        ((x.fingerprint # hashint8extended(y.item_2, 0)) # hashint8extended(x.item_1, 0)) IN (SELECT fingerprint FROM basketsql_level_2)
                    )
            )
            SELECT left_id, right_id FROM joined
        ) AS rows LIMIT 50000001
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_candidates_3 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT * FROM basketsql_first_candidates_3
        WHERE (
            SELECT CASE WHEN sum(amount) > 50000000 THEN CAST((SELECT 'level 3 has more than 50,000,000 candidates, 5 times max_itemsets; raise min_support or min_count, or lower max_length') AS BOOLEAN) ELSE true END
            FROM (
                SELECT 0 AS amount
                UNION ALL SELECT count(*) FROM basketsql_first_candidates_3
            ) AS amounts
        )
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_bitmaps_2 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH words AS (
            SELECT
                itemset, word_key - word_key % 63 AS position, word_key % 63 AS doublings,
                bit_or(bit) AS word
            FROM (
            SELECT needed.itemset, word_key, bit
            FROM (
                SELECT before + other AS pair, word_key, bit
                FROM (
                    SELECT before, word_key, bit, unnest(tail) AS other
                    FROM (
                        SELECT (CAST(head AS BIGINT) * (2147483647 - CAST(head AS BIGINT)) / 2) AS before, tail, position - position % 63 + doublings AS word_key,
                    CAST(1 AS BIGINT) << CAST(position % 63 AS INTEGER) AS bit
                        FROM basketsql_positions AS positions OFFSET 0
                    ) AS bits
                ) AS others
            ) AS pairs
            JOIN (SELECT itemset, (CAST(prefix AS BIGINT) * (2147483647 - CAST(prefix AS BIGINT)) / 2) + sibling AS pair FROM (
                SELECT itemset, prefix, sibling FROM basketsql_level_2 AS level
                WHERE itemset IN (SELECT unnest(ARRAY[left_id, right_id]) FROM basketsql_candidates_3)
            ) AS needed) AS needed USING (pair)
        ) AS held
            GROUP BY itemset, word_key
        )
        SELECT
            itemset, CAST(((position / 252) * 1 + 0) * 64 + doublings AS BIGINT) AS block,
            bit_or(CAST(CAST(word AS BIT(63)) AS BIT(252)) >> CAST(position % 252 AS INTEGER)) AS w0
        FROM words
        GROUP BY 1, 2
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_counted_3 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT
            CAST(row_number() OVER () + 0 AS INTEGER) AS itemset,
            left_id AS prefix, right_id AS sibling, x.segment,
            x.item_1, x.item_2, y.item_2 AS item_3,
            counts.count, x.count AS prefix_count, x.min_count,
            (x.fingerprint # hashint8extended(y.item_2, 0)) AS fingerprint,
            false AS is_implied
        FROM (
            SELECT
                left_id, right_id,
                CAST(sum(
                    CAST(bit_count(x.w0 & y.w0) AS INTEGER)
                ) AS BIGINT) AS count
            FROM basketsql_bitmaps_2 AS x
            JOIN basketsql_candidates_3 AS candidates ON candidates.left_id = x.itemset
            JOIN basketsql_bitmaps_2 AS y ON CAST(y.itemset AS BIGINT) * 4295967299 + y.block = CAST(right_id AS BIGINT) * 4295967299 + x.block
            GROUP BY left_id, right_id
        ) AS counts
        JOIN basketsql_level_2 AS x ON x.itemset = counts.left_id
        JOIN basketsql_level_2 AS y ON y.itemset = counts.right_id
        WHERE counts.count >= x.min_count
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and max_length in [3] %}
basketsql_level_3 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT * FROM basketsql_counted_3
        WHERE (
            SELECT CASE WHEN sum(amount) > 10000000 THEN CAST((SELECT 'level 3 shows more than max_itemsets (10,000,000) frequent itemsets; raise min_support or min_count, or lower max_length') AS BOOLEAN) ELSE true END
            FROM (
                SELECT 0 AS amount
                UNION ALL SELECT count(*) FROM basketsql_level_1
                UNION ALL SELECT count(*) FROM basketsql_level_2
                UNION ALL SELECT count(*) FROM basketsql_counted_3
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
        UNION ALL
        SELECT segment, ARRAY[item_1, item_2, item_3] AS codes, count FROM basketsql_level_3 WHERE min_count IS NOT NULL
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and max_length in [4] %}
basketsql_level_3 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT * FROM basketsql_counted_3
        WHERE (
            SELECT CASE WHEN sum(amount) > 10000000 THEN CAST((SELECT 'level 3 shows more than max_itemsets (10,000,000) frequent itemsets; raise min_support or min_count, or lower max_length') AS BOOLEAN) ELSE true END
            FROM (
                SELECT 0 AS amount
                UNION ALL SELECT count(*) FROM basketsql_level_1
                UNION ALL SELECT count(*) FROM basketsql_level_2
                UNION ALL SELECT count(*) FROM basketsql_counted_3
                UNION ALL SELECT itemsets FROM (
                    WITH reaches AS (
                        SELECT
                            segment, prefix, count(*) AS siblings,
                            least(
                                2,
                                coalesce(((prefix_count - min_count) / nullif(prefix_count - count, 0)), 2)
                            ) AS reach
                        FROM basketsql_counted_3
                        GROUP BY 1, 2, 4
                    ),
                    choices AS (
                        SELECT segment, CAST(j AS DOUBLE PRECISION) AS j, CAST(sum(siblings) AS DOUBLE PRECISION) AS n
                        FROM (SELECT *, generate_series(2, reach) AS j FROM reaches) AS sizes
                        GROUP BY segment, prefix, sizes.j
                    )
                    -- Stirling's lower bound on n choose j.
                    SELECT
                        segment, sum(
                            floor(0.999 * exp(least(40, n * ln(n) - j * ln(j) - (n - j) * ln(n - j) - ln(8 * j * (n - j) / n) / 2))) * 1e0
                        ) AS itemsets
                    FROM choices
                    WHERE n > j
                    GROUP BY segment
                ) AS sure
            ) AS amounts
        )
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_first_candidates_4 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT * FROM (
            WITH joined AS (
                SELECT
                    x.itemset AS left_id, y.itemset AS right_id, x.item_1, x.item_2,
                    (x.fingerprint # hashint8extended(y.item_3, 0)) AS fingerprint
                FROM basketsql_level_3 AS x
                JOIN basketsql_level_3 AS y ON y.prefix = x.prefix AND y.item_3 > x.item_3
                WHERE NOT x.is_implied AND NOT y.is_implied AND y.count >= x.min_count
                    -- Prune by the subset without the first item.
                    AND (
                        ((x.fingerprint # hashint8extended(y.item_3, 0)) # hashint8extended(x.item_1, 0)) IN (SELECT fingerprint FROM basketsql_level_3)
                    )
            )
            -- Prune by the subsets without each item between the first and the last two.
            , subsets AS (
                SELECT left_id, right_id, (fingerprint # hashint8extended(left_out, 0)) AS fingerprint
                FROM (SELECT left_id, right_id, fingerprint, unnest(ARRAY[item_2]) AS left_out FROM joined) AS members
            ),
            pruned AS (
                SELECT left_id, right_id FROM subsets
                WHERE NOT EXISTS (SELECT 1 FROM basketsql_level_3 AS frequent WHERE frequent.fingerprint = subsets.fingerprint)
            )
            SELECT left_id, right_id FROM joined
            WHERE NOT EXISTS (SELECT 1 FROM pruned WHERE pruned.left_id = joined.left_id AND pruned.right_id = joined.right_id)
        ) AS rows LIMIT 50000001
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_candidates_4 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT * FROM basketsql_first_candidates_4
        WHERE (
            SELECT CASE WHEN sum(amount) > 50000000 THEN CAST((SELECT 'level 4 has more than 50,000,000 candidates, 5 times max_itemsets; raise min_support or min_count, or lower max_length') AS BOOLEAN) ELSE true END
            FROM (
                SELECT 0 AS amount
                UNION ALL SELECT count(*) FROM basketsql_first_candidates_4
            ) AS amounts
        )
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_bitmaps_3 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT * FROM (
            SELECT
                needed.itemset, x.block,
                x.w0 & y.w0 AS w0
            FROM basketsql_bitmaps_2 AS x
            JOIN (
            SELECT itemset, prefix, sibling FROM basketsql_level_3 AS level
            WHERE itemset IN (SELECT unnest(ARRAY[left_id, right_id]) FROM basketsql_candidates_4)
        ) AS needed ON needed.prefix = x.itemset
            JOIN basketsql_bitmaps_2 AS y ON CAST(y.itemset AS BIGINT) * 4295967299 + y.block = CAST(needed.sibling AS BIGINT) * 4295967299 + x.block
            OFFSET 0
        ) AS anded
        WHERE w0 <> CAST(0 AS BIT(252))
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_counted_4 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT
            CAST(row_number() OVER () + 0 AS INTEGER) AS itemset,
            left_id AS prefix, right_id AS sibling, x.segment,
            x.item_1, x.item_2, x.item_3, y.item_3 AS item_4,
            counts.count, x.count AS prefix_count, x.min_count,
            (x.fingerprint # hashint8extended(y.item_3, 0)) AS fingerprint,
            false AS is_implied
        FROM (
            SELECT
                left_id, right_id,
                CAST(sum(
                    CAST(bit_count(x.w0 & y.w0) AS INTEGER)
                ) AS BIGINT) AS count
            FROM basketsql_bitmaps_3 AS x
            JOIN basketsql_candidates_4 AS candidates ON candidates.left_id = x.itemset
            JOIN basketsql_bitmaps_3 AS y ON CAST(y.itemset AS BIGINT) * 4295967299 + y.block = CAST(right_id AS BIGINT) * 4295967299 + x.block
            GROUP BY left_id, right_id
        ) AS counts
        JOIN basketsql_level_3 AS x ON x.itemset = counts.left_id
        JOIN basketsql_level_3 AS y ON y.itemset = counts.right_id
        WHERE counts.count >= x.min_count
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_level_4 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT * FROM basketsql_counted_4
        WHERE (
            SELECT CASE WHEN sum(amount) > 10000000 THEN CAST((SELECT 'level 4 shows more than max_itemsets (10,000,000) frequent itemsets; raise min_support or min_count, or lower max_length') AS BOOLEAN) ELSE true END
            FROM (
                SELECT 0 AS amount
                UNION ALL SELECT count(*) FROM basketsql_level_1
                UNION ALL SELECT count(*) FROM basketsql_level_2
                UNION ALL SELECT count(*) FROM basketsql_level_3
                UNION ALL SELECT count(*) FROM basketsql_counted_4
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
        UNION ALL
        SELECT segment, ARRAY[item_1, item_2, item_3] AS codes, count FROM basketsql_level_3 WHERE min_count IS NOT NULL
        UNION ALL
        SELECT segment, ARRAY[item_1, item_2, item_3, item_4] AS codes, count FROM basketsql_level_4 WHERE min_count IS NOT NULL
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] %}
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
basketsql_first_consequents_1 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH proposed AS (
            SELECT itemset, segment, length, count, CAST(0 AS BIGINT) AS prefix, last
            FROM (
                SELECT
                    id AS itemset, segment, cardinality(codes) AS length, count,
                    unnest(CASE WHEN cardinality(CASE WHEN is_found THEN codes END) > 1 THEN CASE WHEN is_found THEN codes END END) AS last
                FROM basketsql_lattice AS found
            ) AS members
        ),
        sided AS (
            SELECT *, (prefix # hashint8extended(last, 0)) AS consequent FROM proposed
        )
        SELECT sided.*, antecedent.id AS antecedent, antecedent.count AS antecedent_count
        FROM sided
        JOIN basketsql_lattice AS antecedent ON antecedent.id = (itemset # consequent)
        WHERE CAST(sided.count AS NUMERIC) * 1000000000 >= CAST(antecedent.count AS NUMERIC) * {{ min_confidence }}
        LIMIT 10000001
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_consequents_1 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT * FROM basketsql_first_consequents_1
        WHERE (
            SELECT CASE WHEN sum(amount) > 10000000 THEN CAST((SELECT 'there are more than max_rules (10,000,000) rules; raise min_confidence, or raise min_support or min_count, or lower max_length') AS BOOLEAN) ELSE true END
            FROM (
                SELECT 0 AS amount
                UNION ALL SELECT count(*) FROM basketsql_first_consequents_1
            ) AS amounts
        )
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and max_length in [2] %}
basketsql_rules AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT
            itemset, antecedent, consequent, rules.segment,
            rules.count, antecedent_count, right_side.count AS consequent_count
        FROM (
            SELECT * FROM basketsql_consequents_1 AS one
        ) AS rules
        JOIN basketsql_lattice AS right_side ON right_side.id = consequent
        WHERE true
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and max_length in [3, 4] %}
basketsql_first_consequents_2 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH proposed AS (
            SELECT x.itemset, x.segment, x.length, x.count, x.consequent AS prefix, y.last
            FROM basketsql_consequents_1 AS x
            JOIN basketsql_consequents_1 AS y ON y.itemset = x.itemset AND y.prefix = x.prefix AND y.last > x.last
            -- The antecedent must keep an item.
            WHERE x.length > 2
        ),
        sided AS (
            SELECT *, (prefix # hashint8extended(last, 0)) AS consequent FROM proposed
        )
        SELECT sided.*, antecedent.id AS antecedent, antecedent.count AS antecedent_count
        FROM sided
        JOIN basketsql_lattice AS antecedent ON antecedent.id = (itemset # consequent)
        WHERE CAST(sided.count AS NUMERIC) * 1000000000 >= CAST(antecedent.count AS NUMERIC) * {{ min_confidence }}
        LIMIT 10000001
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_consequents_2 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT * FROM basketsql_first_consequents_2
        WHERE (
            SELECT CASE WHEN sum(amount) > 10000000 THEN CAST((SELECT 'there are more than max_rules (10,000,000) rules; raise min_confidence, or raise min_support or min_count, or lower max_length') AS BOOLEAN) ELSE true END
            FROM (
                SELECT 0 AS amount
                UNION ALL SELECT count(*) FROM basketsql_consequents_1
                UNION ALL SELECT count(*) FROM basketsql_first_consequents_2
            ) AS amounts
        )
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and max_length in [3] %}
basketsql_rules AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT
            itemset, antecedent, consequent, rules.segment,
            rules.count, antecedent_count, right_side.count AS consequent_count
        FROM (
            SELECT * FROM basketsql_consequents_1 AS one UNION ALL
            SELECT * FROM basketsql_consequents_2 AS one
        ) AS rules
        JOIN basketsql_lattice AS right_side ON right_side.id = consequent
        WHERE true
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and max_length in [4] %}
basketsql_first_consequents_3 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH proposed AS (
            SELECT x.itemset, x.segment, x.length, x.count, x.consequent AS prefix, y.last
            FROM basketsql_consequents_2 AS x
            JOIN basketsql_consequents_2 AS y ON y.itemset = x.itemset AND y.prefix = x.prefix AND y.last > x.last
            -- The antecedent must keep an item.
            WHERE x.length > 3
        ),
        sided AS (
            SELECT *, (prefix # hashint8extended(last, 0)) AS consequent FROM proposed
        )
        SELECT sided.*, antecedent.id AS antecedent, antecedent.count AS antecedent_count
        FROM sided
        JOIN basketsql_lattice AS antecedent ON antecedent.id = (itemset # consequent)
        WHERE CAST(sided.count AS NUMERIC) * 1000000000 >= CAST(antecedent.count AS NUMERIC) * {{ min_confidence }}
        LIMIT 10000001
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
basketsql_consequents_3 AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        SELECT * FROM basketsql_first_consequents_3
        WHERE (
            SELECT CASE WHEN sum(amount) > 10000000 THEN CAST((SELECT 'there are more than max_rules (10,000,000) rules; raise min_confidence, or raise min_support or min_count, or lower max_length') AS BOOLEAN) ELSE true END
            FROM (
                SELECT 0 AS amount
                UNION ALL SELECT count(*) FROM basketsql_consequents_1
                UNION ALL SELECT count(*) FROM basketsql_consequents_2
                UNION ALL SELECT count(*) FROM basketsql_first_consequents_3
            ) AS amounts
        )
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
            SELECT * FROM basketsql_consequents_1 AS one UNION ALL
            SELECT * FROM basketsql_consequents_2 AS one UNION ALL
            SELECT * FROM basketsql_consequents_3 AS one
        ) AS rules
        JOIN basketsql_lattice AS right_side ON right_side.id = consequent
        WHERE true
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
),
{%- endif %}
{%- if engine in ['postgres'] and not segment %}
basketsql_result AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH used AS MATERIALIZED (
            SELECT id, codes
            FROM basketsql_lattice
            WHERE id IN (SELECT unnest(ARRAY[antecedent, consequent]) FROM basketsql_rules)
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
        FROM basketsql_rules AS rules
        JOIN sides AS x ON x.id = rules.antecedent
        JOIN sides AS y ON y.id = rules.consequent
        JOIN basketsql_segments AS segments ON segments.segment = rules.segment
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
)
SELECT * FROM basketsql_result AS result
ORDER BY "lift_low" DESC NULLS LAST, "count" DESC NULLS LAST, "rule" ASC NULLS LAST, "rule_id" ASC NULLS LAST
{%- endif %}
{%- if engine in ['postgres'] and segment %}
basketsql_result AS MATERIALIZED (
    SELECT step.* FROM (SELECT step.* FROM (
        WITH used AS MATERIALIZED (
            SELECT id, codes
            FROM basketsql_lattice
            WHERE id IN (SELECT unnest(ARRAY[antecedent, consequent]) FROM basketsql_rules)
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
        FROM basketsql_rules AS rules
        JOIN sides AS x ON x.id = rules.antecedent
        JOIN sides AS y ON y.id = rules.consequent
        JOIN basketsql_segments AS segments ON segments.segment = rules.segment
    ) AS step FULL JOIN (SELECT 0, 0, 0, 0, 0 WHERE (SELECT false)) AS n (a, b, c, d, e) ON false
    WHERE (n.a, n.b, n.c, n.d, n.e) IS NULL) AS step -- These joins only steady the planner's guess.
    FULL JOIN (SELECT FROM generate_series(1, 20000) WHERE (SELECT false) OFFSET 0) AS padding ON false
)
SELECT * FROM basketsql_result AS result
ORDER BY "lift_low" DESC NULLS LAST, "count" DESC NULLS LAST, "segment" ASC NULLS LAST, "rule" ASC NULLS LAST, "rule_id" ASC NULLS LAST
{%- endif %}
{% endmacro %}

-- basketsql sql sales --basket order_id --item product --min-support 0.5% --max-length 2
-- with the table's name changed to dbt's source().
WITH 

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
        gives_item
    FROM (
        SELECT
            "order_id" AS key_1,
            "product" AS item,
            true AS gives_item
        FROM {{ source('shop', 'sales') }}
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
        ) THEN error('default_collation would merge baskets with different keys; RESET it, or use basketsql mine')
        ELSE true
    END
),

basketsql_counts AS MATERIALIZED (
    WITH counted AS (
        SELECT item, min(kind) AS kind, max(kind) AS last_kind, count(*) AS rows, count(*) AS count
        FROM (
        SELECT
            key_1,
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
        CAST(NULL AS VARCHAR) AS label, segments.segment, segments.total
    FROM counted
    JOIN basketsql_checked_keys AS segments ON true
),

basketsql_codes AS MATERIALIZED (
    WITH judged AS (
        SELECT
            counts.*,
            greatest(1, coalesce(
                greatest(
                    CAST(((CAST(total AS HUGEINT) * 1 + 200 - 1) // 200) AS BIGINT),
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
            row_number() OVER (ORDER BY segment ASC, NOT may_lead ASC, needed ASC, count ASC, item ASC) AS INTEGER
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

basketsql_baskets AS MATERIALIZED (
    SELECT 1 AS segment, CAST(0 AS SMALLINT) AS doublings, list_sort(list_distinct(list(code)), 'ASC') AS codes
    FROM (
        SELECT codes.segment, key_1, code
        FROM (
            SELECT
                key_1,
                item AS item, 0 AS kind
            FROM basketsql_rows AS rows
            WHERE key_1 IS NOT NULL AND gives_item
        ) AS entries
        JOIN basketsql_codes AS codes ON codes.item = entries.item
    ) AS entries
    GROUP BY key_1
),

basketsql_positions AS MATERIALIZED (
    SELECT *, CAST(
        row_number() OVER (ORDER BY head ASC, doublings ASC)
            - rank() OVER (ORDER BY head ASC, doublings ASC) AS INTEGER
    ) AS position
    FROM (
        SELECT head, doublings, codes[place + 1:] AS tail
        FROM (SELECT *, unnest(codes) AS head, unnest(range(1, len(codes) + 1)) AS place FROM basketsql_baskets WHERE true) AS placed
        WHERE place <= len(codes) - 1 AND head IS NOT NULL
    ) AS suffixes
),

basketsql_items AS MATERIALIZED (
    WITH placed AS (
        -- A row for each item of each basket.
        SELECT doublings, len(codes) AS size, unnest(codes) AS code, unnest(range(1, len(codes) + 1)) AS place FROM basketsql_baskets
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

basketsql_level_2 AS MATERIALIZED (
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
                head AS head, other AS other,
                count(*) AS count
            FROM each_pair
            GROUP BY 1, 2
            HAVING count(*) >= 1
        )
        SELECT head AS left_id, other AS right_id, counted.count
        FROM counted
        JOIN basketsql_items AS a ON a.code = head
        WHERE counted.count >= a.min_count
    ) AS counts
    JOIN basketsql_level_1 AS x ON x.itemset = counts.left_id
    JOIN basketsql_level_1 AS y ON y.itemset = counts.right_id
    WHERE counts.count >= x.min_count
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

basketsql_consequents_1 AS MATERIALIZED (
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
    WHERE CAST(sided.count AS HUGEINT) * 10 >= CAST(antecedent.count AS HUGEINT) * 1
),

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
        SELECT *, label AS name FROM labelled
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
        md5(concat(
            '|', x.tokens, '|', y.tokens
        )) AS rule_id,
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

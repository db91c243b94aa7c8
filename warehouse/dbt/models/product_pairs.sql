-- basketsql sql sales --basket order_id --item product --min-support 0.5% --max-length 2
-- with the table's name changed to dbt's source().
WITH 

basketsql_rows AS MATERIALIZED (
    SELECT
        "order_id" AS key_1,
        "product" AS item,
        true AS gives_item
    FROM {{ source('shop', 'sales') }}
),

basketsql_segments AS MATERIALIZED (
    WITH baskets AS (
        SELECT key_1 IS NOT NULL AS has_key, count(*) AS rows
        FROM basketsql_rows AS rows
        GROUP BY key_1
    )
    SELECT
        CAST(row_number() OVER () AS INTEGER) AS segment,
        
        count(*) FILTER (WHERE has_key) AS total,
        coalesce(sum(rows), 0) AS rows,
        coalesce(sum(rows) FILTER (WHERE NOT has_key), 0) AS skipped
    FROM baskets
),

basketsql_counts AS MATERIALIZED (
    WITH counted AS (
        SELECT
            item, CAST(NULL AS VARCHAR) AS label, min(kind) AS kind, max(kind) AS last_kind, count(*) AS rows,
            count(*) AS count
        FROM (
        SELECT
            key_1, 
            item AS item, 0 AS kind
        FROM basketsql_rows AS rows
        WHERE key_1 IS NOT NULL AND gives_item
    ) AS entries
        GROUP BY item
    )
    SELECT counted.*, segments.segment, segments.total
    FROM counted
    JOIN basketsql_segments AS segments ON true
),

basketsql_codes AS MATERIALIZED (
    WITH judged AS (
        SELECT
            counts.*,
            greatest(1, coalesce(
                greatest(CAST((CAST(total AS HUGEINT) * 1 + 200 - 1) // 200 AS BIGINT))
            )) AS needed,
            true AS may_lead
        FROM basketsql_counts AS counts
        WHERE item IS NOT NULL AND NOT false
    ),
    lowest AS (
        SELECT segment, min(needed) AS lowest FROM judged WHERE may_lead AND count >= needed GROUP BY segment
    )
    SELECT
        CAST(row_number() OVER (ORDER BY segment, NOT may_lead, needed, count, item) AS INTEGER) AS code,
        CAST(dense_rank() OVER (ORDER BY item) AS INTEGER) AS item_id,
        segment, item, total, lowest,
        CASE WHEN may_lead THEN needed END AS min_count,
        true AND kind <> -1 AS may_be_left,
        true AS may_be_right,
        false AS is_sought
    FROM judged
    JOIN lowest USING (segment)
    WHERE count >= lowest
),

basketsql_baskets AS MATERIALIZED (
    WITH gathered AS (
        SELECT 1 AS segment, key_1, list_sort(list(code)) AS codes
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
        WHERE true
        GROUP BY key_1
    )
    SELECT
        segment, CAST(0 AS TINYINT) AS power,
        -- Faster than list_distinct, and it keeps the order.
        list_filter(codes, lambda code, place: place = 1 OR code <> codes[place - 1]) AS codes
    FROM gathered
),

basketsql_positions AS MATERIALIZED (
    SELECT *, CAST(row_number() OVER sorted - rank() OVER sorted AS INTEGER) AS position
    FROM (
        SELECT head, power, codes[place + 1:] AS tail
        FROM (
            SELECT *, unnest(codes) AS head, unnest(range(1, len(codes) + 1)) AS place
            FROM basketsql_baskets
            WHERE true
        ) AS placed
        WHERE place < len(codes)
    ) AS suffixes
    WINDOW sorted AS (ORDER BY head, power)
),

basketsql_items AS MATERIALIZED (
    WITH placed AS (
        SELECT power, unnest(codes) AS code, unnest(range(len(codes) - 1, -1, -1)) AS following FROM basketsql_baskets
    ),
    counted AS (
        SELECT
            code, count(*) AS count, count(*) AS rows, CAST(sum(following) AS BIGINT) AS pairs,
            max(following) + 1 AS longest, bit_count(bit_or(CAST(1 AS BIGINT) << power)) AS powers
        FROM placed
        GROUP BY code
    )
    SELECT
        codes.* REPLACE (CASE WHEN count >= min_count THEN min_count END AS min_count),
        counted.* EXCLUDE (code)
    FROM basketsql_codes AS codes
    JOIN counted USING (code)
),

basketsql_level_1 AS MATERIALIZED (
    SELECT
        code AS itemset, segment AS prefix, segment, code AS item_1, count, min_count,
        hash(CAST(code AS BIGINT)) AS fingerprint, false AS is_implied
    FROM basketsql_items
),

basketsql_level_2 AS MATERIALIZED (
    SELECT
        CAST(row_number() OVER () + 0 AS INTEGER) AS itemset, left_id AS prefix, right_id AS sibling, x.segment,
        x.item_1, y.item_1 AS item_2,
        counts.count, x.count AS prefix_count, x.min_count,
        xor(x.fingerprint, hash(CAST(y.item_1 AS BIGINT))) AS fingerprint,
        false AS is_implied
    FROM (
        WITH counted AS (
            SELECT head, other, count(*) AS count
            FROM (
                SELECT head, power, unnest(tail) AS other FROM basketsql_positions AS suffixes WHERE head BETWEEN 1 AND 2147483647
            ) AS pairs
            GROUP BY head, other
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
    SELECT list_aggregate(list_transform(codes, lambda code: hash(CAST(code AS BIGINT))), 'bit_xor') AS id, segment, codes, count, is_found
    FROM (
        SELECT segment, codes, count,
            true AS is_found
        FROM basketsql_found AS found
    ) AS itemsets
),

basketsql_lattice AS MATERIALIZED (
    SELECT * FROM basketsql_fingerprints
    WHERE CASE WHEN (SELECT count(*) - count(DISTINCT id) AS collisions FROM basketsql_fingerprints) = 0 THEN true ELSE error('two itemsets share a fingerprint; use basketsql mine') END
),

basketsql_consequents_1 AS MATERIALIZED (
    WITH proposed AS (
        SELECT itemset, segment, length, count, CAST(0 AS UBIGINT) AS stem, last
        FROM (
            -- With a WHERE instead, the planner would take this for the small side of the join below.
            SELECT id AS itemset, segment, len(codes) AS length, count, unnest(CASE WHEN is_found AND len(codes) > 1 THEN codes END) AS last
            FROM basketsql_lattice
        ) AS members
    ),
    sided AS (
        SELECT *, xor(stem, hash(CAST(last AS BIGINT))) AS consequent FROM proposed
    )
    SELECT sided.*, antecedent.id AS antecedent, antecedent.count AS antecedent_count
    FROM sided
    JOIN basketsql_lattice AS antecedent ON antecedent.id = xor(itemset, consequent)
    WHERE CAST(sided.count AS HUGEINT) * 10 >= CAST(antecedent.count AS HUGEINT) * 1
),

basketsql_rules AS MATERIALIZED (
    SELECT itemset, antecedent, consequent, rules.segment, rules.count, antecedent_count, right_side.count AS consequent_count
    FROM (
        SELECT * FROM basketsql_consequents_1
    ) AS rules
    JOIN basketsql_lattice AS right_side ON right_side.id = consequent
    WHERE true
),

basketsql_names AS MATERIALIZED (
    WITH coded AS (
        SELECT DISTINCT item_id, item FROM basketsql_codes
    )
    SELECT item_id, item, CAST(item AS VARCHAR) AS label, CAST(item AS VARCHAR) AS name FROM coded
),

basketsql_lookups AS MATERIALIZED (
    SELECT
        (SELECT list(item_id ORDER BY code) FROM basketsql_codes) AS ids_by_code,
        list(item ORDER BY item_id) AS items_by_id,
        list(name ORDER BY item_id) AS names_by_id,
        list(coalesce(length(CAST(item AS VARCHAR)) || ':' || CAST(item AS VARCHAR), '-') ORDER BY item_id) AS tokens_by_id
    FROM basketsql_names
),

basketsql_result AS MATERIALIZED (
    WITH used AS MATERIALIZED (
        SELECT id, codes FROM basketsql_lattice WHERE id IN (SELECT unnest([antecedent, consequent]) FROM basketsql_rules)
    ),
    sides AS MATERIALIZED (
        SELECT
            id, codes,
            list_select(items_by_id, ids) AS items,
            array_to_string(list_select(names_by_id, ids), ', ') AS text,
            array_to_string(list_select(tokens_by_id, ids), '') AS tokens
        FROM (SELECT *, list_sort(list_select(ids_by_code, codes)) AS ids FROM used, basketsql_lookups) AS sorted
    )
    SELECT
        
        md5(concat('|', x.tokens, '|', y.tokens)) AS rule_id,
        concat(x.text, ' => ', y.text) AS rule,
        x.items AS antecedent,
        y.items AS consequent,
        rules.count,
        antecedent_count,
        consequent_count,
        total AS total_baskets,
        rules.count / total AS support,
        rules.count / antecedent_count AS confidence,
        (CAST(rules.count AS DOUBLE) * total) / (CAST(antecedent_count AS DOUBLE) * consequent_count) AS lift,
        (rules.count + 1.9208e0 - 1.96e0 * sqrt(rules.count * ((antecedent_count - rules.count) / antecedent_count) + 0.9604e0)) / (antecedent_count + 3.8416e0) / (consequent_count / total) AS lift_low,
        (CAST(rules.count AS DOUBLE) * total - CAST(antecedent_count AS DOUBLE) * consequent_count) / total / total AS leverage,
        CASE
            WHEN consequent_count = total THEN NULL
            WHEN rules.count = antecedent_count THEN CAST('Infinity' AS DOUBLE)
            ELSE CAST(total - consequent_count AS DOUBLE) * antecedent_count / (CAST(antecedent_count - rules.count AS DOUBLE) * total)
        END AS conviction
    FROM basketsql_rules AS rules
    JOIN sides AS x ON x.id = rules.antecedent
    JOIN sides AS y ON y.id = rules.consequent
    JOIN basketsql_segments AS segments ON segments.segment = rules.segment
)

SELECT * FROM basketsql_result AS result
ORDER BY "lift_low" DESC NULLS LAST, "count" DESC NULLS LAST, "rule" NULLS LAST, "rule_id" NULLS LAST

{#- Keys group under their column's own collation. One statement cannot tell that from the session's, so it stops
    where the session's would merge two. -#}
SELECT * FROM {{ segments }}
WHERE CASE
{% for key in range(1, layout.keys + 1) | each("key_{}") + (["customer"] if options.customer else []) %}
    WHEN EXISTS (
        SELECT 1
        FROM (
            SELECT DISTINCT encode({{ d.text(key) }}) AS bytes FROM {{ layout.rows }}
            WHERE typeof({{ key }}) = 'VARCHAR' AND current_setting('default_collation') <> ''
        ) AS keys
        GROUP BY decode(bytes)
        HAVING count(*) > 1
    ) THEN error('default_collation would merge baskets or customers; RESET it, or use basketsql mine')
{% endfor %}
    ELSE true
END

{#- An expression: a row with no time is skipped, like one with no customer. -#}
CASE WHEN {{ m.plain(time.sql, time.column) }} IS NOT NULL THEN {{ customer.sql }} END

{#- Lines of words: a word's place in its line is its time. -#}
SELECT * REPLACE (unnest(item) AS item), generate_subscripts(item, 1) AS time FROM {{ rows }}

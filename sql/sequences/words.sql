{#- Lines of words: a word's place in its line is its time. -#}
SELECT *, unnest(listed) AS item, generate_subscripts(listed, 1) AS time FROM {{ rows }}

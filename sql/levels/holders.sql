{#- Which basket each bit stands for. -#}
{% import "levels/bits.sql" as bits %}
SELECT head, CAST({{ bits.block(words, part) }} AS BIGINT) * {{ 63 * words }} + position % {{ 63 * words }} AS bit, basket
FROM {{ positions }}

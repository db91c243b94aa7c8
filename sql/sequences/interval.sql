{#- Whether text is an interval that any date can be moved on by. -#}
SELECT TRY(TIMESTAMP '9999-12-31' + CAST({{ text | literal }} AS INTERVAL)) >= TIMESTAMP '9999-12-31' AS is_valid

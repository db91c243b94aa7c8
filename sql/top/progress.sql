{#- A segment is settled once it has its k answers, or has gone down to its floor. -#}
SELECT floors.segment, cuts.bar, cuts.is_reached OR searched.bar = floors.bar AS is_settled
FROM {{ floors }} AS floors
JOIN {{ searched }} AS searched USING (segment)
JOIN {{ cuts }} AS cuts USING (segment)

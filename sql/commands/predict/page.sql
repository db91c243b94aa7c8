{#- How many rows got each class, and how sure the rules that decided them were in training. -#}
SELECT prediction, count(*) AS count, avg(confidence) AS confidence FROM {{ predictions }} GROUP BY prediction

SELECT {{ d.len("codes") }} AS length, count(*) AS itemsets FROM {{ found }} AS found GROUP BY 1

{#- How like an id a column is: its whole numbers, its different ones, and the largest. -#}
SELECT count(*) FILTER (WHERE number = floor(number)) AS whole, count(DISTINCT number) AS different, max(number) AS most
FROM (SELECT {{ d.try_number(d.text("cell_{}".fill(place))) }} AS number FROM {{ rows }} AS rows) AS numbers

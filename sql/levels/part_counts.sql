SELECT {{ d.len("wanted.parts") }} AS parts FROM {{ wanted }} AS wanted GROUP BY 1 ORDER BY 1 ASC

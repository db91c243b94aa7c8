SELECT text FROM {{ matched }} AS matched WHERE item IS NULL

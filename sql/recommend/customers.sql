SELECT customer, cluster FROM {{ people }} JOIN {{ members }} USING (person)

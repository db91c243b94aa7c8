SELECT count(*) AS customers FROM {{ members }} ANTI JOIN {{ before }} USING (person, cluster)

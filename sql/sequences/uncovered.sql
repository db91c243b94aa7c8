SELECT * FROM {{ level }} ANTI JOIN {{ covered }} USING (steps)

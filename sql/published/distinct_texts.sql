SELECT DISTINCT text FROM basketsql_carts

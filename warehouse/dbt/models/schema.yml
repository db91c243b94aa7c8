version: 2

sources:
  - name: shop
    schema: main
    tables:
      - name: sales

models:
  - name: rules_by_store
    description: Each store's rules, from the Python library.
    columns:
      - name: rule_id
        data_tests: [unique, not_null]
  - name: product_pairs
    description: One-to-one rules, from the SELECT that `basketsql sql` prints.
    columns:
      - name: rule_id
        data_tests: [unique, not_null]

shop:
  target: local
  outputs:
    local:
      type: duckdb
      path: "{{ env_var('SHOP_DB', '../shop.duckdb') }}"
      schema: dbt

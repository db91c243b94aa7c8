import basketsql


def model(dbt, session):
    sales = dbt.source("shop", "sales")
    result = basketsql.mine(
        sales, db=session, basket="order_id", item="product", by="store", min_support="1%"
    )
    # dbt reads the relation after this returns, so the result stays open.
    return result.rules

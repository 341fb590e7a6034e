SELECT o.id AS order_id, o.item, c.name, c.city
FROM placed_orders o
LEFT JOIN customers_now FOR SYSTEM_TIME AS OF o.read_at AS c
  ON o.customer_id = c.id

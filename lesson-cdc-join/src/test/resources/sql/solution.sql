SELECT o.id AS order_id, o.item, placed.city
FROM orders o
JOIN (
  SELECT p.id, c.city
  FROM placed_orders p
  LEFT JOIN customers FOR SYSTEM_TIME AS OF p.placed_at AS c
    ON p.customer_id = c.id
) placed
  ON o.id = placed.id

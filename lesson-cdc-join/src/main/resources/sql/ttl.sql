SELECT /*+ STATE_TTL('c' = '1ms') */ o.id AS order_id, o.item, c.name, c.city
FROM orders o
JOIN customers c
  ON o.customer_id = c.id

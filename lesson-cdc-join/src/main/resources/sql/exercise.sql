-- Your turn: this gives each order its customer's present city. Leave the three columns as they are.
SELECT o.id AS order_id, o.item, c.city
FROM orders o
LEFT JOIN customers c
  ON o.customer_id = c.id

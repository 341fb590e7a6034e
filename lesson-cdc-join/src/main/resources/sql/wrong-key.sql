ALTER TABLE order_details MODIFY PRIMARY KEY (customer_id) NOT ENFORCED;

INSERT INTO order_details
SELECT o.id, o.customer_id, o.item, c.name, c.city
FROM orders o
LEFT JOIN customers c
  ON o.customer_id = c.id

SELECT o.id AS order_id, o.item, c.name, c.city, c.changed_at AS address_since
FROM placed_orders o
LEFT JOIN customers FOR SYSTEM_TIME AS OF o.placed_at AS c
  ON o.customer_id = c.id

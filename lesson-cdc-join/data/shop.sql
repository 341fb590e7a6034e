-- The shop's tables in PostgreSQL. The server needs wal_level = logical.
CREATE TABLE customers (id integer PRIMARY KEY, name text, city text);
CREATE TABLE orders (id integer PRIMARY KEY, customer_id integer, item text);

-- Log the whole old row of each update and delete, and let a reader of the log see these two tables.
ALTER TABLE customers REPLICA IDENTITY FULL;
ALTER TABLE orders REPLICA IDENTITY FULL;
CREATE PUBLICATION flink_joins FOR TABLE customers, orders;

-- A table for the join's result.
CREATE TABLE order_details (order_id integer PRIMARY KEY, customer_id integer, item text, name text, city text);

-- The tables for --postgres. PostgresJob adds what comes from the command line:
-- to the sources hostname, port, database-name, username, password and slot.name,
-- and to the sink url, username, password and table-name.
CREATE TABLE customers (
  id   BIGINT,
  name STRING,
  city STRING,
  PRIMARY KEY (id) NOT ENFORCED
) WITH (
  'connector' = 'postgres-cdc',
  'schema-name' = 'public',
  'table-name' = 'customers',
  'decoding.plugin.name' = 'pgoutput',
  'scan.incremental.snapshot.enabled' = 'true',
  'debezium.publication.name' = 'flink_joins',
  -- By default Debezium publishes all tables, and PostgreSQL then refuses updates to those without a key.
  'debezium.publication.autocreate.mode' = 'disabled'
);

CREATE TABLE orders (
  id          BIGINT,
  customer_id BIGINT,
  item        STRING,
  PRIMARY KEY (id) NOT ENFORCED
) WITH (
  'connector' = 'postgres-cdc',
  'schema-name' = 'public',
  'table-name' = 'orders',
  'decoding.plugin.name' = 'pgoutput',
  'scan.incremental.snapshot.enabled' = 'true',
  'debezium.publication.name' = 'flink_joins',
  'debezium.publication.autocreate.mode' = 'disabled'
);

CREATE TABLE order_details (
  order_id    BIGINT,
  customer_id BIGINT,
  item        STRING,
  name        STRING,
  city        STRING,
  PRIMARY KEY (order_id) NOT ENFORCED
) WITH ('connector' = 'jdbc');

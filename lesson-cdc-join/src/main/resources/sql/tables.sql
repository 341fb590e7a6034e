CREATE TABLE customers (
  id         BIGINT,
  name       STRING,
  city       STRING,
  changed_at TIMESTAMP_LTZ(3) METADATA FROM 'source.timestamp' VIRTUAL,
  WATERMARK FOR changed_at AS SOURCE_WATERMARK(),
  PRIMARY KEY (id) NOT ENFORCED
) WITH ('connector' = 'course', 'input' = 'customers', 'format' = 'debezium-json');

CREATE TABLE orders (
  id          BIGINT,
  customer_id BIGINT,
  item        STRING,
  changed_at  TIMESTAMP_LTZ(3) METADATA FROM 'source.timestamp' VIRTUAL,
  WATERMARK FOR changed_at AS SOURCE_WATERMARK(),
  PRIMARY KEY (id) NOT ENFORCED
) WITH ('connector' = 'course', 'input' = 'orders', 'format' = 'debezium-json');

-- The same input as plain JSON, so that each change is a new row and nothing is ever taken back.
CREATE TABLE order_changes (
  op         STRING,
  `after`    ROW<id BIGINT, customer_id BIGINT, item STRING>,
  source     ROW<ts_ms BIGINT>,
  changed_at AS TO_TIMESTAMP_LTZ(source.ts_ms, 3),
  WATERMARK FOR changed_at AS SOURCE_WATERMARK()
) WITH ('connector' = 'course', 'input' = 'orders', 'format' = 'json');

CREATE VIEW placed_orders AS
SELECT `after`.id, `after`.customer_id, `after`.item, changed_at AS placed_at, PROCTIME() AS read_at
FROM order_changes
WHERE op = 'c';

-- The customers as the database has them now, after the last change.
CREATE TABLE customers_now (
  id   BIGINT,
  name STRING,
  city STRING,
  PRIMARY KEY (id) NOT ENFORCED
) WITH ('connector' = 'course-database', 'input' = 'customers');

CREATE TABLE order_details (
  order_id    BIGINT,
  customer_id BIGINT,
  item        STRING,
  name        STRING,
  city        STRING,
  PRIMARY KEY (order_id) NOT ENFORCED
) WITH ('connector' = 'course-database');

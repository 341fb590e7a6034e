CREATE TABLE orders (
  orderNo  STRING,
  currency STRING,
  total    DECIMAL(38, 18),
  `time`   TIMESTAMP_LTZ(3),
  rowtime  TIMESTAMP_LTZ(3),
  WATERMARK FOR rowtime AS SOURCE_WATERMARK()
) WITH ('connector' = 'course', 'input' = 'orders');

CREATE TABLE rates (
  `from`   STRING NOT NULL,
  `to`     STRING,
  rate     DECIMAL(38, 18), -- the price of one `to` in `from`
  `time`   TIMESTAMP_LTZ(3),
  rowtime  TIMESTAMP_LTZ(3),
  WATERMARK FOR rowtime AS SOURCE_WATERMARK()
) WITH ('connector' = 'course', 'input' = 'rates');

CREATE TABLE versioned_rates (
  PRIMARY KEY (`from`) NOT ENFORCED
) LIKE rates;

-- Creates the lesson's table in PostgreSQL. Run it with psql, from the repository's root.
CREATE TABLE planes (
    tailnum      text PRIMARY KEY,
    year         integer,
    manufacturer text,
    model        text,
    seats        integer,
    updated      timestamptz
);
\copy planes (tailnum, year, manufacturer, model, seats) FROM 'common/src/main/resources/data/flights/planes.csv' CSV HEADER

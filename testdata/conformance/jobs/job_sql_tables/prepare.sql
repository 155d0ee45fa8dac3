DROP TABLE IF EXISTS job_sql_tables_by_city;
CREATE UNLOGGED TABLE job_sql_tables_by_city AS SELECT city, sum(amount) AS total FROM job_sql_tables_sales GROUP BY city;
CREATE INDEX ON job_sql_tables_by_city (city);

DROP TABLE IF EXISTS job_sql_tables_ranking;
CREATE TABLE job_sql_tables_ranking (place serial, city varchar(12), total numeric(10,1), note varchar(8) DEFAULT 'new');
INSERT INTO job_sql_tables_ranking (city, total) SELECT city, total FROM job_sql_tables_by_city ORDER BY total DESC;

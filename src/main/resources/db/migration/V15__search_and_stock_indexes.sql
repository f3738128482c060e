-- A Bloom filter of the search text of each block of consecutive product ids.
create table search_signatures (
    block_id  bigint          not null primary key,
    signature varbinary(2048) not null
) ${table_options};

-- The level, capped so that the sales of a well-stocked product never update its index.
alter table inventory add column capped_level int ${capped_level};
create index inventory_by_capped_level on inventory (capped_level, location);

create index products_by_low_stock_at on products (low_stock_at);
create index products_by_sale_start on products (sale_starts_at);

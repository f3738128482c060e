create table product_groups (
    id          bigint          not null auto_increment primary key,
    code        varchar(256)    not null,
    code_key    varbinary(1536) not null,
    name        varchar(510)    not null,
    search_text text            not null,
    constraint product_groups_code unique (code),
    constraint product_groups_code_key unique (code_key)
) ${table_options};

alter table products add column barcode varbinary(512);
alter table products add column group_code varchar(256);
alter table products add column options text;
alter table products add column options_key binary(16);
alter table products add column draft boolean not null default false;
alter table products add column track_inventory boolean not null default true;
alter table products add column requires_shipping boolean not null default true;
alter table products add column backorder_limit bigint not null default 0;
-- A copy of the product's rows in bundle_components, and whether it has ever been in one, so that a sale needs no join.
alter table products add column components text;
alter table products add column is_component boolean not null default false;

create unique index products_barcode on products (barcode);
create unique index products_options on products (options_key);
create index products_by_group on products (group_code, id);
alter table products add constraint products_group foreign key (group_code) references product_groups (code);

create table bundle_components (
    bundle_id    bigint not null,
    component_id bigint not null,
    quantity     bigint not null,
    primary key (bundle_id, component_id)
) ${table_options};

create index bundle_components_by_component on bundle_components (component_id, bundle_id);

-- Each bundle's stock when it was last checked for events. Null until the first check.
create table bundle_stock (
    product_id bigint not null primary key,
    stock      bigint,
    version    bigint not null
) ${table_options};

alter table locations add column pickup boolean not null default false;
alter table locations add column auto_allocate boolean not null default true;

-- Backorders belong to no location, and are counted in the product's row at main.
alter table inventory add column safety_stock bigint not null default 0;
alter table inventory add column backordered bigint not null default 0;

-- Null components mean the product's own stock, and an empty list none. A backordered allocation has an empty location.
alter table order_lines add column components text;
alter table order_lines add column requires_shipping boolean not null default true;

-- These two tables index what order_lines holds.
create table order_components (
    product_id bigint     not null,
    order_id   binary(16) not null,
    item_no    int        not null,
    quantity   bigint     not null,
    primary key (order_id, item_no, product_id)
) ${table_options};

create index order_components_by_product on order_components (product_id, order_id);

create table backorders (
    product_id bigint     not null,
    order_id   binary(16) not null,
    quantity   bigint     not null,
    primary key (product_id, order_id)
) ${table_options};

create index backorders_by_order on backorders (order_id);

create table incoming_stock (
    id            binary(16)   not null primary key,
    product_id    bigint       not null,
    location      varchar(128) not null,
    from_location varchar(128),
    quantity      bigint       not null,
    received      bigint       not null,
    status        varchar(16)  not null,
    expected_at   datetime(3)  not null,
    reference     varchar(510),
    note          text,
    created_at    datetime(3)  not null
) ${table_options};

create index incoming_stock_by_product on incoming_stock (product_id, status, expected_at);
create index incoming_stock_by_status on incoming_stock (status, id);

-- Every change of a quantity on hand. The ledger cannot give these, because it deducts a unit when it is sold.
create table on_hand_changes (
    product_id bigint       not null,
    location   varchar(128) not null,
    id         binary(16)   not null,
    quantity   bigint       not null,
    counted_at datetime(3),
    primary key (product_id, location, id)
) ${table_options};

-- The moving average after each receipt that states a cost, in minor units.
create table unit_costs (
    product_id  bigint         not null,
    receipt_no  bigint         not null,
    recorded_at datetime(3)    not null,
    unit_cost   decimal(19, 6) not null,
    primary key (product_id, receipt_no)
) ${table_options};

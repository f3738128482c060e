-- One schema for MySQL, MariaDB and H2; Vendor fills in the placeholders.
-- Times are UTC. Text that must match exactly is binary, because even utf8mb4_bin ignores trailing spaces.
-- H2 measures varchar in UTF-16 units, so those columns are twice as wide as the limit they serve.
-- Nothing that a sale writes has a foreign key: the child's shared lock, followed by an update, is a deadlock.

create table shop_settings (
    name    varchar(64)  not null primary key,
    setting varchar(255) not null
) ${table_options};

create table idempotency_keys (
    key_hash     binary(16)  not null primary key,
    request_hash binary(16)  not null,
    response     mediumtext  not null,
    created_at   datetime(3) not null
) ${table_options};

create table categories (
    id        bigint       not null auto_increment primary key,
    name      varchar(510) not null,
    parent_id bigint,
    constraint categories_parent foreign key (parent_id) references categories (id)
) ${table_options};

create table products (
    id                 bigint          not null auto_increment primary key,
    sku                varchar(256)    not null,
    sku_key            varbinary(1536) not null,
    name               varchar(510)    not null,
    price              bigint          not null,
    description        mediumtext,
    image_url          text,
    category_id        bigint,
    low_stock_at       bigint,
    sale_starts_at     datetime(3),
    limit_per_customer bigint,
    limit_group        varchar(256),
    limit_group_key    varbinary(1536),
    discontinued       boolean         not null,
    search_text        text            not null,
    version            bigint          not null,
    constraint products_sku unique (sku_key),
    constraint products_price check (price >= 0),
    constraint products_category foreign key (category_id) references categories (id)
) ${table_options};

create index products_by_limit_group on products (limit_group_key);

create table locations (
    code     varchar(128)   not null primary key,
    code_key varbinary(768) not null,
    name     varchar(510)   not null,
    priority int            not null,
    active   boolean        not null,
    constraint locations_code unique (code_key)
) ${table_options};

insert into locations values ('main', x'6d61696e', 'Main', 0, true);

create table inventory (
    product_id bigint       not null,
    location   varchar(128) not null,
    available  bigint       not null,
    reserved   bigint       not null,
    committed  bigint       not null,
    shortfall  bigint       not null,
    version    bigint       not null,
    pooled     boolean      not null default false,
    primary key (product_id, location),
    constraint inventory_not_negative check (available >= 0 and reserved >= 0 and committed >= 0 and shortfall >= 0),
    constraint inventory_shortfall_first check (available = 0 or shortfall = 0),
    constraint inventory_version_current check (version >= 0)
) ${table_options};

-- The unit-pool strategy's sellable units. The key starts with the columns searched, so that a unit costs one lock.
create table stock_units (
    product_id bigint       not null,
    location   varchar(128) not null,
    unit_id    bigint       not null,
    primary key (product_id, location, unit_id)
) ${table_options};

create table ledger (
    id            binary(16)   not null,
    recorded_at   datetime(3)  not null,
    product_id    bigint       not null,
    location      varchar(128) not null,
    stock_version bigint       not null,
    type          varchar(16)  not null,
    quantity      bigint       not null,
    order_id      binary(16),
    actor         varchar(300) not null,
    note          text,
    primary key (id, recorded_at)
) ${table_options} ${ledger_partitions};

create index ledger_by_product on ledger (product_id, id);
create index ledger_by_order on ledger (order_id, id);
create index ledger_by_stock_version on ledger (product_id, location, stock_version, quantity);

-- Takes a partition's rows in an instant, and is empty otherwise. It must stay the ledger's twin, indexes included.
create table ledger_detached (
    id            binary(16)   not null,
    recorded_at   datetime(3)  not null,
    product_id    bigint       not null,
    location      varchar(128) not null,
    stock_version bigint       not null,
    type          varchar(16)  not null,
    quantity      bigint       not null,
    order_id      binary(16),
    actor         varchar(300) not null,
    note          text,
    primary key (id, recorded_at)
) ${table_options};

create index ${twin}ledger_by_product on ledger_detached (product_id, id);
create index ${twin}ledger_by_order on ledger_detached (order_id, id);
create index ${twin}ledger_by_stock_version on ledger_detached (product_id, location, stock_version, quantity);

create table ledger_archive (
    id            binary(16)   not null,
    recorded_at   datetime(3)  not null,
    product_id    bigint       not null,
    location      varchar(128) not null,
    stock_version bigint       not null,
    type          varchar(16)  not null,
    quantity      bigint       not null,
    order_id      binary(16),
    actor         varchar(300) not null,
    note          text,
    primary key (id)
) ${compressed_table_options};

create index ledger_archive_by_product on ledger_archive (product_id, id);
create index ledger_archive_by_order on ledger_archive (order_id, id);
create index ledger_archive_by_location on ledger_archive (location, id);

-- What each stock row's archived entries add up to, and the highest version among them.
create table ledger_balances (
    product_id    bigint       not null,
    location      varchar(128) not null,
    stock_version bigint       not null,
    balance       bigint       not null,
    primary key (product_id, location)
) ${table_options};

-- One row. No entry with a higher id is archived.
create table ledger_horizon (
    id         int        not null primary key,
    last_entry binary(16) not null
) ${table_options};

insert into ledger_horizon values (1, x'00000000000000000000000000000000');

-- What each stock row's entries added up to at one of its versions, so that reconciliation can start from there.
create table ledger_checkpoints (
    product_id    bigint       not null,
    location      varchar(128) not null,
    stock_version bigint       not null,
    balance       bigint       not null,
    primary key (product_id, location)
) ${table_options};

-- Only customers whom a purchase limit has applied to. Each such order bumps the version.
create table customers (
    id      varbinary(512) not null primary key,
    version bigint         not null,
    constraint customers_version_current check (version >= 0)
) ${table_options};

create table carts (
    customer_id varbinary(512) not null primary key,
    quantities  mediumtext     not null,
    version     bigint         not null,
    constraint carts_version_current check (version >= 0)
) ${table_options};

create table orders (
    id                binary(16)     not null primary key,
    key_hash          binary(16)     not null,
    request_hash      binary(16)     not null,
    customer_id       varbinary(512) not null,
    reference         varbinary(1020),
    charges           mediumtext,
    total             bigint         not null,
    created_at        datetime(3)    not null,
    status            varchar(16)    not null,
    expires_at        datetime(3)    not null,
    paid_at           datetime(3),
    payment_reference varbinary(1020),
    refunded          bigint         not null,
    shipped_at        datetime(3),
    cancelled_at      datetime(3),
    cancel_reason     varchar(16),
    version           bigint         not null,
    constraint orders_idempotency unique (key_hash),
    constraint orders_refunds_within_total check (refunded between 0 and total),
    constraint orders_version_current check (version >= 0)
) ${table_options};

create index orders_by_customer on orders (customer_id, id);
create index orders_by_status on orders (status, id);
create index orders_by_deadline on orders (status, expires_at, id);
create index orders_by_reference on orders (reference, id);
create index orders_by_payment on orders (payment_reference, id);

-- One row for each product and location that an order takes units from.
create table order_lines (
    order_id   binary(16)   not null,
    line_no    int          not null,
    product_id bigint       not null,
    location   varchar(128) not null,
    sku        varchar(256) not null,
    name       varchar(510) not null,
    unit_price bigint       not null,
    quantity   bigint       not null,
    removed    bigint       not null default 0,
    shipped    bigint       not null default 0,
    returned   bigint       not null default 0,
    primary key (order_id, line_no),
    constraint order_lines_quantity check (quantity > 0 and removed + shipped <= quantity and returned <= shipped)
) ${table_options};

create index order_lines_by_product on order_lines (product_id, order_id);

create table refunds (
    id                binary(16)      not null primary key,
    order_id          binary(16)      not null,
    payment_reference varbinary(1020) not null,
    amount            bigint          not null,
    reason            varchar(32)     not null,
    status            varchar(16)     not null,
    created_at        datetime(3)     not null,
    done_at           datetime(3),
    reference         varbinary(1020),
    constraint refunds_amount check (amount >= 0)
) ${table_options};

create index refunds_by_order on refunds (order_id);
create index refunds_by_status on refunds (status, id);
create index refunds_by_payment on refunds (payment_reference);

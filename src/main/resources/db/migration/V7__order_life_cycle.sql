-- A null currency is the shop's. An empty actor was not recorded.
alter table orders add column currency varchar(3);
alter table orders add column placed_by varchar(300) not null default '';
alter table orders add column shipping_address text;
alter table orders add column metadata mediumtext;

-- These columns belong to the line, and are repeated in the row of each of its allocations.
alter table order_lines add column item_no int not null default 0;
alter table order_lines add column discount bigint not null default 0;
alter table order_lines add column tax bigint not null default 0;
alter table order_lines add column carried_value bigint;
alter table order_lines add column exchanged bigint not null default 0;

alter table refunds add column currency varchar(3);
alter table refunds add column note text;

-- A new payment has the default duplicate_key, so a reference pays one order. A stored duplicate has its order's id there.
create table payments (
    order_id      binary(16)      not null,
    payment_no    int             not null,
    reference     varbinary(1020) not null,
    duplicate_key binary(16)      not null default x'00000000000000000000000000000000',
    amount        bigint          not null,
    actor         varchar(300)    not null,
    created_at    datetime(3)     not null,
    primary key (order_id, payment_no)
) ${table_options};

insert into payments
select o.id, 0, o.payment_reference,
    case when (select 1 from orders e where e.payment_reference = o.payment_reference and e.id < o.id limit 1) = 1
        then o.id else x'00000000000000000000000000000000' end,
    o.total, '', o.paid_at
from orders o where o.paid_at is not null;

create unique index payments_by_reference on payments (reference, duplicate_key);
create index payments_by_time on payments (created_at, order_id, payment_no);

create table shipments (
    order_id        binary(16)   not null,
    shipment_no     int          not null,
    location        varchar(128) not null,
    carrier         varchar(510),
    tracking_number varchar(510),
    actor           varchar(300) not null,
    created_at      datetime(3)  not null,
    primary key (order_id, shipment_no)
) ${table_options};

create table shipment_items (
    order_id    binary(16)   not null,
    shipment_no int          not null,
    product_id  bigint       not null,
    sku         varchar(256) not null,
    quantity    bigint       not null,
    primary key (order_id, shipment_no, product_id)
) ${table_options};

-- One shipment for each location. A partly shipped order has no time of shipment, so it gets that of its payment.
insert into shipments
select l.order_id, l.line_no, l.location, null, null, '', coalesce(o.shipped_at, o.paid_at)
from order_lines l join orders o on o.id = l.order_id
where l.shipped > 0 and (l.line_no = 0 or not exists (
    select 1 from order_lines e where e.order_id = l.order_id and e.location = l.location and e.shipped > 0 and e.line_no < l.line_no));

insert into shipment_items
select s.order_id, s.shipment_no, l.product_id, l.sku, l.shipped
from shipments s join order_lines l on l.order_id = s.order_id and l.location = s.location where l.shipped > 0;

create index shipments_by_time on shipments (created_at, order_id, shipment_no);

create table order_timeline (
    order_id      binary(16)   not null,
    order_version bigint       not null,
    entry_no      int          not null,
    created_at    datetime(3)  not null,
    actor         varchar(300) not null,
    action        varchar(32)  not null,
    detail        text,
    amount        bigint,
    primary key (order_id, order_version, entry_no)
) ${table_options};

insert into order_timeline
select order_id, 0, row_number() over (partition by order_id order by id), created_at, '', 'REFUND_CREATED', reason, amount from refunds;

insert into order_timeline
select order_id, 1, row_number() over (partition by order_id order by id), done_at, '', 'REFUND_DONE', null, amount
from refunds where done_at is not null;

drop index orders_by_payment on orders;
alter table orders drop column payment_reference;

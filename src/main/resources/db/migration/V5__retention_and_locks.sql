-- Stored carts and customers start their retention period at the upgrade.
alter table carts add column updated_at datetime(3) not null default '${migration_time}';
alter table customers add column updated_at datetime(3) not null default '${migration_time}';

alter table imports add constraint imports_key foreign key (key_hash) references idempotency_keys (key_hash) on delete cascade;

-- A transaction takes one of these locks by incrementing its version.
create table locks (
    name    varchar(32) not null primary key,
    version bigint      not null
) ${table_options};

insert into locks values ('CATEGORY_TREE', 0), ('EVENT_FEED', 0), ('LOCATIONS', 0);

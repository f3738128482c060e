-- A row holds the events of one transaction, as JSON. It gets its place in the feed only after it has committed.
-- Until then its position is 0 rather than null, so that the row keeps its size and is updated in place.
create table outbox (
    id            bigint      not null auto_increment primary key,
    last_position bigint      not null default 0,
    created_at    datetime(3) not null,
    event_count   int         not null,
    events        longblob    not null
) ${table_options};

create index outbox_by_position on outbox (last_position, id);

-- One row. The feed has every position above pruned_through, up to last_position.
create table feed_bounds (
    id             int    not null primary key,
    pruned_through bigint not null,
    last_position  bigint not null
) ${table_options};

insert into feed_bounds values (1, 0, 0);

-- How far a webhook, or Kafka, has got. due_at ends a pause after a failure, or the lease of whoever is delivering.
create table subscriptions (
    id                binary(16)  not null primary key,
    channel           varchar(16) not null,
    delivered_through bigint      not null,
    due_at            datetime(3) not null,
    lease             binary(16),
    failures          int         not null default 0,
    failing_since     datetime(3),
    last_error        varchar(510),
    last_error_at     datetime(3),
    disabled_at       datetime(3)
) ${table_options};

create table webhooks (
    id         binary(16)  not null primary key,
    url        text        not null,
    types      text,
    secret     binary(32)  not null,
    created_at datetime(3) not null,
    constraint webhooks_subscription foreign key (id) references subscriptions (id) on delete cascade
) ${table_options};

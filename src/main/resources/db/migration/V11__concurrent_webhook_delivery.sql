-- retry_at is when the first of its deliveries is due. revision tells the lease holder that staff changed them.
alter table subscriptions add column retry_at datetime(3);
alter table subscriptions add column revision bigint not null default 0;
alter table subscriptions add column failed_event_count int not null default 0;
alter table subscriptions add column last_success_at datetime(3);

-- The events up to a subscription's delivered_through that its receiver has not accepted. Their data stays in the outbox.
-- A delivery is pending while it has a due_at, and is a failed delivery once it has a failed_at.
create table deliveries (
    subscription_id binary(16)   not null,
    event_position  bigint       not null,
    event_id        varchar(40)  not null,
    event_type      varchar(64)  not null,
    event_key       varchar(510) not null,
    attempts        int          not null,
    due_at          datetime(3),
    last_error      varchar(510),
    last_error_at   datetime(3),
    failed_at       datetime(3),
    primary key (subscription_id, event_position),
    constraint deliveries_subscription foreign key (subscription_id) references subscriptions (id) on delete cascade
) ${table_options};

create index deliveries_pending on deliveries (subscription_id, due_at);
create index deliveries_failed on deliveries (failed_at, subscription_id);

alter table webhooks add column previous_secret binary(32);
alter table webhooks add column previous_secret_expires_at datetime(3);

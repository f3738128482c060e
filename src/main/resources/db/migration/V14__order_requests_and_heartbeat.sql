-- With queued orders on, the key of every new order and of every rejected request, so that a key has one outcome.
create table order_requests (
    key_hash      binary(16)  not null primary key,
    request_hash  binary(16)  not null,
    created_at    datetime(3) not null,
    customer_hash binary(16),
    problem       mediumtext
) ${table_options};

-- Written on the primary and read on the replica, to measure its lag.
create table heartbeat (
    id         int         not null primary key,
    written_at datetime(3) not null
) ${table_options};

insert into heartbeat values (1, '1970-01-01 00:00:00');

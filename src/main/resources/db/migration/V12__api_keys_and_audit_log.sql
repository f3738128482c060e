create table api_keys (
    id           binary(16)     not null primary key,
    name         varchar(128)   not null,
    name_key     varbinary(768) not null,
    secret_hash  binary(16)     not null,
    scopes       varchar(255)   not null,
    created_at   datetime(3)    not null,
    expires_at   datetime(3),
    last_used_at datetime(3),
    constraint api_keys_name unique (name_key)
) ${table_options};

create table audit_log (
    id            binary(16)     not null primary key,
    created_at    datetime(3)    not null,
    actor         varbinary(512) not null,
    action        varchar(32)    not null,
    resource_type varchar(16)    not null,
    resource_id   varbinary(512) not null,
    old_values    mediumtext,
    new_values    mediumtext
) ${table_options};

create index audit_log_by_resource on audit_log (resource_id, resource_type, id);
create index audit_log_by_type on audit_log (resource_type, id);
create index audit_log_by_actor on audit_log (actor, id);

-- A browser that is signed in. Only a digest of its cookie is kept, so a copy of the database signs nobody in.
create table console_sessions (
    token_hash binary(16)  not null primary key,
    actor      varchar(64) not null,
    expires_at datetime(3) not null
) ${table_options};

-- The latest run, and those that found drift. The outcome is JSON.
create table reconciliations (
    id       binary(16) not null primary key,
    is_clean boolean    not null,
    outcome  mediumtext not null
) ${table_options};

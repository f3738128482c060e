-- How far each import has come. A row changes in the transaction of each chunk, so a resend resumes after last_row.
-- The report is JSON in two parts, because its counts change with every chunk and its lists are soon full.
create table imports (
    key_hash binary(16) not null primary key,
    last_row int        not null,
    counts   text       not null,
    lists    mediumtext not null
) ${table_options};

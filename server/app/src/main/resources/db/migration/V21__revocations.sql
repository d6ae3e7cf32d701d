-- The hashes of tokens and passes that were ended before their time. A restore leaves this table alone, and ends them again.
create table live_revocation (
    hash varchar(64) not null,
    expires_at timestamp(6) with time zone
);

-- Secrets are never stored: each hash is the SHA-256 of one, in hexadecimal.
create table token (
    id uuid primary key,
    hash varchar(64) not null unique,
    name varchar(200) not null,
    role varchar(20) not null,
    service varchar(200),
    -- The services that an editor is limited to, one a line.
    services text,
    built_in boolean not null,
    created_by varchar(200) not null,
    created_at timestamp(6) with time zone not null,
    expires_at timestamp(6) with time zone,
    -- What a user was granted on single sign-on. Nobody has its secret: only a session stands in for it.
    signed_on boolean not null
);

-- Browser sessions and sign-in codes. Each stands in for a token and ends with it.
create table pass (
    hash varchar(64) primary key,
    kind varchar(20) not null,
    token_id uuid not null references token (id) on delete cascade,
    expires_at timestamp(6) with time zone not null
);

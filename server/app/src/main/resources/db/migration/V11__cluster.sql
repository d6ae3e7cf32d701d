-- How nodes keep in step. None of it belongs in a backup.

-- A row is locked while its topic changes, and its version tells the other nodes that it has.
create table live_topic (
  name varchar(20) primary key,
  version bigint not null
);
insert into live_topic values ('POLICIES', 0), ('PAUSES', 0), ('CANARIES', 0), ('DISCOVERY', 0), ('ADMIN_TOKEN', 0),
  ('RESTORES', 0);

-- One row. A leader's writes commit only while its term is here.
create table live_leader (
  id integer primary key,
  term bigint not null,
  node varchar(40) not null,
  -- The last batch whose counts are in the traffic history.
  saved_batch bigint not null
);
insert into live_leader values (1, 0, '', 0);

-- One row. Unlike a sequence, it numbers batches without gaps and in the order in which they commit.
create table live_feed (
  id integer primary key,
  last_batch bigint not null
);
insert into live_feed values (1, 0);

create table live_batch (
  id bigint primary key,
  node varchar(40) not null,
  leads boolean not null,
  written_millis bigint not null,
  content bytea not null
);

-- Traffic history, in packed blocks. The tables are described in io.reprise.server.history.Shelf.

create table traffic_journal (
  starts_at bigint not null,
  caller varchar(400) not null,
  target varchar(400) not null,
  content bytea not null,
  primary key (starts_at, caller, target)
);

create table traffic_bookmarks (
  starts_at bigint not null,
  caller varchar(400) not null,
  target varchar(400) not null,
  content bytea not null,
  primary key (starts_at, caller, target)
);

create table traffic_minutes (
  starts_at bigint not null,
  caller varchar(400) not null,
  target varchar(400) not null,
  content bytea not null,
  primary key (starts_at, caller, target)
);

create table traffic_hour_sums (
  starts_at bigint not null,
  caller varchar(400) not null,
  target varchar(400) not null,
  content bytea not null,
  primary key (starts_at, caller, target)
);

create table traffic_hours (
  starts_at bigint not null,
  caller varchar(400) not null,
  target varchar(400) not null,
  content bytea not null,
  primary key (starts_at, caller, target)
);

create table traffic_day_sums (
  starts_at bigint not null,
  caller varchar(400) not null,
  target varchar(400) not null,
  content bytea not null,
  primary key (starts_at, caller, target)
);

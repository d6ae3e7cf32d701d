-- One row: the time by which old data is deleted. See io.reprise.server.time.RetentionClock.
create table live_horizon (
    reached_millis bigint
);
insert into live_horizon values (null);

-- What agents have declared in code. A row with an empty target is the service itself.
create table declaration (
    service varchar(200) not null,
    target varchar(200) not null,
    layer varchar(20),
    primary key (service, target)
);

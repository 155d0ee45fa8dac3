create database stage character set latin1;
create table customers (id int auto_increment primary key, name text collate utf8mb4_bin, api_token varchar(20) default 'madeup1default') auto_increment = 900;
create table orders (
    id bigint unsigned auto_increment primary key,
    customer int not null,
    code char(3) default 'EUR' comment 'An ISO code\\',
    `Odd ``name``; --` varchar(20) character set latin1 default 'it''s,\n  \\',
    placed datetime(3) default current_timestamp(3),
    total decimal(10, 2) not null default 1.5,
    paid tinyint(1),
    password enum('kept', 'changed') default null,
    sign varchar(2) default '😀',
    twice int as (customer * 2) stored,
    unique key (customer, code),
    unique key (total),
    constraint known check (code <> 'xxx'),
    foreign key (customer) references customers (id)
) comment 'It''s not the unused table; password=madeupcomment';

create table fact (tk int auto_increment primary key, id bigint) auto_increment = 42;
create table stage.fact (tk int auto_increment primary key, id bigint, note text) auto_increment = 7;
create table audited (id bigint);
create table journal (id bigint);
create table `lines` (id bigint);
create table stage.orders (unused int);
create table code (unused int);
create table archive (id bigint, state text);
create table regions (id bigint);
create table partners (id bigint, password text);

create function region_count() returns bigint reads sql data return (select count(*) from regions);
create view big_orders as select o.id, c.name, region_count() as n from orders o join customers c on c.id = o.customer;
create view facts as select id from fact;
create trigger noted after insert on audited for each row insert into journal values (new.id);
create function unused_function() returns int no sql return 1;
create function sealed(plain text) returns blob no sql return aes_encrypt(plain, 'madeupcipher');
create procedure tidy()
begin
    declare db_password text default 'madeupdeclared'; # it's madeup3comment
    set db_password = "madeupassigned";
    delete from archive where state = 'kept text';
    set @change = 'update partners set password = ''madeupnested''';
    insert into partners (id, password) values (1, 'madeupinserted');
    select sealed(state) from archive;
    create table scratch (unused_column int);
end;

create user reader@'127.0.0.1' identified by 'madeup/6@login';
grant select on *.* to reader@'127.0.0.1';

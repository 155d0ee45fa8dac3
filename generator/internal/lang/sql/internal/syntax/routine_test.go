package syntax

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// shapeOf lists the kinds of some statements, in the order of the text.
func shapeOf(statements []*Statement) string {
	var kinds []string
	EachStatement(statements, func(s *Statement) {
		if s.Err != nil {
			kinds = append(kinds, "<"+s.Err.Message+">")
		} else if s.Action != nil {
			kinds = append(kinds, strings.TrimPrefix(fmt.Sprintf("%T", s.Action), "*syntax."))
		}
	})
	return strings.Join(kinds, " ")
}

func TestRoutinesAreParsed(t *testing.T) {
	for _, c := range []struct {
		dialect    ir.Dialect
		text, want string
	}{
		{ir.PostgreSQL, `create function s.f(a integer, double precision, out c text) returns numeric(6,2) language plpgsql strict as $x$
			declare n int := 0; r record; b alias for $2; k t.k%type; c1 cursor (m int) for select k from t where k > m;
			begin
			  select into strict n count(*) from t;
			  <<rows>> for r in select k from t loop continue when r.k < b; insert into u values (r.k); end loop rows;
			  if n > 0 then raise notice 'x'; elsif found then perform g(n); else raise exception 'no %', n; end if;
			  get diagnostics n = row_count; n := max(k) from t; execute 'truncate u'; execute 'truncate ' || c;
			  return n;
			exception when others then return null;
			end $x$;`,
			"s.f/3: Block Declare Declare Declare Declare SelectInto Loop If Leave Insert If SelectInto Raise Assign Assign Block Empty " +
				"<SQL that a routine builds is not translated> Return Return"},
		{ir.PostgreSQL, `create function f(int) returns int as 'select $1 + 1' language sql;
			create function g(k int) returns text language sql return 'a' || k;
			create procedure h() begin atomic delete from t; end;
			create function i() returns int as 'lib' language c;`,
			".f/1: Return; .g/1: Return; .h/0: Change; .i/0: a routine in the language c is not translated"},
		{ir.MySQL, "DELIMITER ;;\n/*!50003 CREATE*/ /*!50020 DEFINER=`a`@`%`*/ /*!50003 PROCEDURE `P`(IN a int, OUT b varchar(3))\n" + `
			reads sql data comment 'x' main: BEGIN
			  declare done, n int default 0; declare c cursor for select k from t;
			  declare continue handler for not found set done = 1;
			  open c; repeat fetch c into n; if not done then call q(n, @k); end if; until done end repeat; close c;
			  select k from t limit 1 into @k; while n > 0 do set n = n - 1, b = 'x'; end while;
			  case n when 1 then leave main; else signal sqlstate '45000' set message_text = 'no'; end case;
			END */;;` + "\nDELIMITER ;\ncreate function f(a int) returns int deterministic return a + 1;",
			".p/2: Block Declare Declare Open Loop Fetch If Invoke SelectInto Loop Assign If Leave Raise Assign; .f/1: Return"},
		{ir.SQLServer, `create proc dbo.p @a int = 1, @b varchar(3) output as
			set nocount on
			declare @n int, @k int = 2 declare @t table (k int)
			if object_id('tempdb..#x') is not null begin drop table #x end
			select @n = case when @a = 1 then 1 else 2 end, @k = max(k) from t
			select k into #x from t
			if @n = 0 return else begin insert @t select k from t exec @n = q @a = 1, @b output end
			declare c cursor local for select k from @t open c fetch next from c into @k
			while @@fetch_status = 0 begin insert u select @k fetch next from c into @k end
			begin try begin tran delete u commit end try begin catch rollback; throw end catch
			raiserror('x', 10, 1) with nowait` + "\nGO\n",
			"dbo.p/2: Declare Create Empty SelectInto Create If Return Block Insert Invoke Declare Open Fetch Loop Block Insert Fetch " +
				"Block Transaction Change Transaction Transaction Raise"},
		{ir.Oracle, `create or replace package body k as
			  top constant number := 3;
			  procedure q;
			  function f(a in number) return number is begin return a + top; end f;
			  procedure p(a in out t.k%type default 1) is cursor c is select k from t; r c%rowtype; begin
			    open c; loop fetch c into r; exit when c%notfound; k.q(a => r.k); end loop; close c;
			    for x in (select k from t) loop q; end loop; commit;
			  exception when no_data_found then raise_application_error(-20001, 'no'); end;
			end k;` + "\n/\n",
			"k.f/1: Declare Block Return; k.p/1: Declare Block Declare Declare Open Loop Fetch If Leave Invoke Loop Invoke Transaction Raise"},
	} {
		var got []string
		for _, text := range RoutinesIn(ir.PlainText(c.text), c.dialect, nil) {
			routine := text.Parse()
			shape := shapeOf(routine.Body)
			if routine.Err != nil {
				shape = routine.Err.Message
			}
			got = append(got, fmt.Sprintf("%s.%s/%d: %s", text.Schema, text.Name, len(routine.Parameters), shape))
		}
		if all := strings.Join(got, "; "); all != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.dialect, all, c.want)
		}
	}
}

package java

import (
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdk"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/symexec"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// longestMillis bounds the milliseconds of any date up to the year 9999.
const longestMillis = 1 << 48

// dateFormat is a SimpleDateFormat, and calendar a Calendar. What can change in them is in variables.
type (
	dateFormat struct{ mask string }
	calendar   struct{ _ byte }
)

func (*dateFormat) className() string { return "SimpleDateFormat" }
func (*calendar) className() string   { return "Calendar" }

func (f *dateFormat) lenient() symexec.Variable { return symexec.Variable{Scope: f, Name: "lenient"} }

var dateMethods = methods{
	"Date::new/0":                 func(c *call) val { return of("Date", c.env.Now()) },
	"Date::new/1":                 func(c *call) val { return of("Date", c.fromMillis()) },
	"Timestamp::new/1":            func(c *call) val { return of("Timestamp", c.fromMillis()) },
	"System::currentTimeMillis/0": func(c *call) val { return c.millis(c.env.Now()) },
	"Date.getTime/0":              func(c *call) val { return c.millis(c.self) },
	"Date.after/1":                func(c *call) val { return truth(c.compare(">", c.self, c.date())) },
	"Date.before/1":               func(c *call) val { return truth(c.compare("<", c.self, c.date())) },
	"Date.compareTo/1":            func(c *call) val { return c.sign(c.self, c.date()) },
	"Date.getYear/0":              func(c *call) val { return c.count(ir.Sub(jdk.Part(c.self, jdk.Year), ir.Whole(1900))) },
	"Date.getMonth/0":             func(c *call) val { return c.count(jdk.Part(c.self, jdk.Month)) },
	"Date.getDate/0":              func(c *call) val { return c.count(jdk.Part(c.self, jdk.DayOfMonth)) },
	"Date.getDay/0":               func(c *call) val { return c.count(ir.Sub(jdk.Part(c.self, jdk.DayOfWeek), ir.Whole(1))) },
	"Date.getHours/0":             func(c *call) val { return c.count(jdk.Part(c.self, jdk.HourOfDay)) },
	"Date.getMinutes/0":           func(c *call) val { return c.count(jdk.Part(c.self, jdk.Minute)) },
	"Date.getSeconds/0":           func(c *call) val { return c.count(jdk.Part(c.self, jdk.Second)) },
	"SimpleDateFormat::new/1":     newDateFormat,
	"SimpleDateFormat.parse/1":    (*call).parseDate,
	"SimpleDateFormat.setLenient/1": func(c *call) val {
		c.Set(self[*dateFormat](c).lenient(), c.assigned(c.args[0], "boolean").Value)
		return nothing()
	},
	"SimpleDateFormat.format/1": func(c *call) val {
		return text(c.jdk.FormatDate(c.date(), ir.Format{Mask: self[*dateFormat](c).mask}))
	},

	"Calendar::getInstance/0":    newCalendar,
	"GregorianCalendar::new/0":   newCalendar,
	"Calendar.getTime/0":         func(c *call) val { return of("Date", c.time()) },
	"Calendar.getTimeInMillis/0": func(c *call) val { return c.millis(c.time()) },
	"Calendar.setTimeInMillis/1": func(c *call) val { return c.setTime(c.fromMillis()) },
	"Calendar.setTime/1":         func(c *call) val { return c.setTime(c.stored(c.present(c.args[0]), ir.KindDate)) },
	"Calendar.clear/0":           func(c *call) val { return c.setTime(zeros[dateClass]) },
	"Calendar.get/1":             func(c *call) val { return c.count(c.jdk.Get(c.time(), c.calendarField(), "")) },
	"Calendar.add/2":             func(c *call) val { return c.setTime(c.jdk.Add(c.time(), c.calendarField(), c.int(1))) },
	"Calendar.set/2": func(c *call) val {
		c.calendar().Set(c.calendarField(), c.int(1))
		return nothing()
	},
	"Calendar.set/3": (*call).setFields,
	"Calendar.set/5": (*call).setFields,
	"Calendar.set/6": (*call).setFields,
}

func (c *call) millis(moment ir.Expr) val {
	return of("long", c.within(c.env.EpochMillis(moment), longestMillis))
}

func (c *call) fromMillis() ir.Expr { return c.env.FromEpochMillis(c.number(c.args[0], longClass)) }

func newDateFormat(c *call) val {
	format := &dateFormat{c.constantText(c.args[0], "a mask")}
	if format.mask == "" {
		c.Refuse("a mask is empty")
	}
	c.Set(format.lenient(), truth(ir.Bool(true)).Value)
	return reference(format)
}

func (c *call) parseDate() val {
	format := self[*dateFormat](c)
	lenient, isKnown := c.Constant(c.expr(val{"boolean", c.Get(format.lenient())}, booleanClass))
	if !isKnown {
		c.Refuse("whether a format is lenient depends on the data")
	}
	read := c.jdk.ParseDate(c.text(0), ir.Format{Mask: format.mask, LenientDate: lenient == "true"})
	c.FailIf(ir.IsNull(read), "a text is not a date as %s", format.mask)
	return of("Date", c.Assume(read))
}

func newCalendar(c *call) val {
	k := &calendar{}
	c.calendarOf(k).SetTime(c.env.Now())
	return reference(k)
}

func (c *call) calendarOf(k *calendar) jdk.Calendar {
	return jdk.Calendar{Library: c.jdk, Object: k, DateTag: dateClass, NumberTag: intClass}
}

func (c *call) calendar() jdk.Calendar { return c.calendarOf(self[*calendar](c)) }

func (c *call) time() ir.Expr { return c.calendar().Time() }

func (c *call) setTime(moment ir.Expr) val {
	c.calendar().SetTime(moment)
	return nothing()
}

func (c *call) calendarField() jdk.Field {
	return jdk.Field(c.constantInt(c.args[0], "the field of a Calendar"))
}

func (c *call) setFields() val {
	for i := range c.args {
		c.calendar().Set(jdk.SetOrder[i], c.int(i))
	}
	return nothing()
}

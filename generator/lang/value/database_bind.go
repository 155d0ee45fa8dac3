package value

import (
	"slices"

	"github.com/ekos-gen/ekos-gen/generator/diag"
	"github.com/ekos-gen/ekos-gen/generator/internal/intrinsic"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/evidence"
	"github.com/ekos-gen/ekos-gen/generator/internal/lang/jdbc"
	"github.com/ekos-gen/ekos-gen/generator/ir"
)

// Bind gives the SQL value that Kettle sends to a database for a parameter or a written field.
// A value of unknown type only loses its empty text.
func (e Env) Bind(v ir.Value, connection *ir.Connection) ir.Expr {
	if v.Format.Choice != nil {
		bound, _ := byEitherFormat(v, func(v ir.Value) (Checked, error) { return Checked{Value: v.With(e.Bind(v, connection))}, nil })
		return bound.Expr
	}
	if ir.IsNullLiteral(v.Expr) && v.Kind != ir.KindBoolean {
		return v.Expr
	}
	if IsTemporal(v.Kind) {
		v.Expr = e.inServersZone(v.Expr, connection)
	}
	switch v.Kind {
	case ir.KindString, ir.KindUnknown:
		if !v.Type().Known() && e.EmptyIsNull() {
			return intrinsic.EmptyAsNull.Call(v.Expr)
		}
		return Trim(e.EmptyAsNull(v), v.Format.Trim)
	case ir.KindNumber:
		e.recorder.RoundsBy(v.Format.Source(), v.Expr)
		if v.Format.Precision.Set {
			return roundedToEven(v.Expr, v.Format.Precision.N)
		}
	case ir.KindDate:
		sent := e.sentWallClock(v, connection)
		if v.Format.Precision == ir.SizeOf(1) {
			return ir.CastTo(sent, ir.Date.Type())
		}
		return e.InDatabase(sentByDriver(sent, connection))
	case ir.KindTimestamp:
		return e.InDatabase(sentByDriver(v.Expr, connection))
	case ir.KindBoolean:
		if !hasOption(connection, "SUPPORTS_BOOLEAN_DATA_TYPE", "Y") {
			return spelledBoolean(v.Expr, ir.Text("Y"), ir.Text("N"))
		}
	default:
	}
	return v.Expr
}

// sentByDriver keeps as much of a second's fraction as the driver sends.
func sentByDriver(moment ir.Expr, connection *ir.Connection) ir.Expr {
	if connection.SendsWholeSeconds && ir.TypeOf(moment).Base == ir.Timestamp {
		return ir.Func("date_trunc", timestamp, ir.Text("second"), moment)
	}
	return sentByJTDS(moment, connection)
}

// isSentInOwnZone reports whether Kettle hands the driver a value with another time zone than its own. It does so for no Timestamp.
func (e Env) isSentInOwnZone(v ir.Value) bool {
	zone, err := e.zoneOf(v.Format)
	return v.Kind == ir.KindDate && (err != nil || zone != e.TimeZone) && !e.Property("KETTLE_COMPATIBILITY_DB_IGNORE_TIMEZONE")
}

func (e Env) sentWallClock(v ir.Value, connection *ir.Connection) ir.Expr {
	if !e.isSentInOwnZone(v) {
		return v.Expr
	}
	sent, err := e.InOwnZone(v)
	if !slices.Contains([]ir.Dialect{ir.PostgreSQL, ir.SQLServer, ir.Oracle}, connection.Dialect) {
		err = diag.Construct.Gapf("it sends a Date of the time zone %s, which counts or not by the driver's version and options", v.Format.TimeZone)
	}
	if err != nil {
		return &ir.Unavailable{Type: v.Type(), Gap: diag.AsGap(err)}
	}
	return sent
}

// bindFor is Bind for a column that may keep the instant, whatever the zone in which it is sent.
func (e Env) bindFor(v ir.Value, column ir.TableColumn, connection *ir.Connection) ir.Expr {
	if column.Form == ir.Instant && v.Format.Precision != ir.SizeOf(1) {
		v.Format.TimeZone = ""
	}
	if column.Type.Base == ir.Timestamp || column.Type.Base == ir.Varchar {
		v.Expr = e.Moment(v.Expr)
	}
	return e.Bind(v, connection)
}

func roundedToEven(number ir.Expr, places int) ir.Expr {
	t := ir.TypeOf(number)
	if t.IsExact() && t.Scale <= places {
		return number
	}
	double := ir.Double.Type().WithNotNull(t.NotNull)
	return intrinsic.RoundHalfEven.Call(ir.CastTo(number, double)).With("places", places)
}

func spelledBoolean(truth, yes, no ir.Expr) ir.Expr {
	switch {
	case ir.IsNullLiteral(truth):
		return ir.Null(ir.TypeOf(yes))
	case ir.TypeOf(truth).NotNull:
		return ir.If(truth, yes, no)
	}
	return ir.Choose([]ir.When{{If: truth, Then: yes}, {If: ir.Not(truth), Then: no}}, nil)
}

// Store gives what a table's column holds once Kettle has written a value to it. The error is a gap.
func (e Env) Store(v ir.Value, column ir.TableColumn, connection *ir.Connection) (Checked, error) {
	sent := e.bindFor(v, column, connection)
	if ir.TypeOf(v.Expr).Needs.IsSet() && !column.Type.Needs.IsSet() {
		e.recorder.Stored(v.Expr, column)
	} else {
		e.recorder.Stored(sent, column)
	}
	e.recorder = evidence.Recorder{}
	if err := acceptsParameter(sent, column, connection); err != nil {
		return Checked{}, err
	}
	if v.Kind == ir.KindNumber && column.Form == ir.Money {
		return Checked{}, diag.KettleFails.Gapf("PostgreSQL does not take a Number for the money column %q", column.Name)
	}
	if v.Kind == ir.KindNumber && connection.Dialect == ir.PostgreSQL && (column.Type.IsWhole() || column.Type.Base == ir.Varchar) {
		// It is sent as a double, which PostgreSQL rounds and spells unlike the decimal that may hold it here.
		sent = ir.CastTo(sent, ir.Double.Type())
	}
	if IsTemporal(v.Kind) && column.Type.Base == ir.Varchar && !ir.IsNullLiteral(sent) {
		var err error
		if sent, err = e.asDriverSpells(v.With(sent), connection); err != nil {
			return Checked{}, err
		}
	}
	if held := ir.TypeOf(sent); column.AnyScale && v.Kind == ir.KindBigNumber && held.Scale > column.Type.Scale && !ir.IsNullLiteral(sent) {
		sent = intrinsic.AllPlaces.Call(sent).With("places", column.Type.Scale).With("column", column.Name)
	}
	sent, err := e.asStoredDigits(sent, v.Kind, column, connection)
	if err != nil {
		return Checked{}, err
	}
	return e.Assign(sent, column, connection)
}

// asDriverSpells gives the text that a column of text gets for a date. Kettle sends even a whole day as a timestamp.
func (e Env) asDriverSpells(moment ir.Value, connection *ir.Connection) (ir.Expr, error) {
	isPostgres := connection.Dialect == ir.PostgreSQL && e.TimeZone == "UTC"
	if !isPostgres && connection.Dialect != ir.MySQL || moment.Format.Precision == ir.SizeOf(1) || e.isSentInOwnZone(moment) {
		return nil, diag.Construct.Gapf("it writes a %s to a column of text, which gets the driver's own spelling", moment.Kind)
	}
	seconds := ir.Value{Expr: moment.Expr, Kind: ir.KindTimestamp, Format: ir.Format{Mask: "yyyy-MM-dd HH:mm:ss"}}
	text, err := e.Text(seconds)
	if err != nil {
		return nil, err
	}
	if moment.Type().Base != ir.Date {
		if !isPostgres {
			return nil, diag.Construct.Gapf("it writes a time to a column of text, whose fraction of a second depends on MySQL's version")
		}
		fraction := ir.Concat(ir.Text("."), padded(DatePart(moment.Expr, "microsecond"), microsecondDigits, microsecondDigits))
		text = ir.Concat(text, ir.Func("rtrim", varchar, fraction, ir.Text("0.")))
	}
	if isPostgres {
		text = ir.Concat(text, ir.Text("+00"))
	}
	return text, nil
}

// acceptsParameter refuses text for a PostgreSQL column of another type: its driver does not let the server convert it.
func acceptsParameter(sent ir.Expr, column ir.TableColumn, connection *ir.Connection) error {
	if base := ir.TypeOf(sent).Base; connection.Dialect == ir.PostgreSQL && column.Form == ir.Bit && base == ir.Boolean {
		return diag.KettleFails.Gapf("PostgreSQL does not take a Boolean for the bit column %q", column.Name)
	}
	if connection.Dialect != ir.PostgreSQL || ir.TypeOf(sent).Base != ir.Varchar ||
		!column.Type.Known() || column.Type.Base == ir.Varchar ||
		jdbc.OptionIs(connection, "stringtype", "unspecified") {
		return nil
	}
	return diag.KettleFails.Gapf("PostgreSQL does not take a String for the %s column %q", column.Type, column.Name)
}

// Parameter gives the value of a parameter as the database compares it with a column: apply Collated to both.
// Its Fails holds where the database cannot convert it. The error is a gap.
func (e Env) Parameter(v ir.Value, column ir.TableColumn, connection *ir.Connection) (Checked, error) {
	sent := e.bindFor(v, column, connection)
	compared := sent
	if ir.TypeOf(v.Expr).Needs.IsSet() {
		compared = v.Expr
	}
	e.recorder.Alike(evidence.Likely, &ir.Column{Type: ir.TypeOf(compared)}, &ir.Column{Type: column.Type})
	if err := acceptsParameter(sent, column, connection); err != nil {
		return Checked{}, err
	}
	from, to := ir.TypeOf(sent), column.Type
	_, sameFamily := ir.Common(from, to)
	switch {
	case !from.Known() || !to.Known():
		return assigned(sent), nil
	case to.Base == ir.Date && from.Base == ir.Timestamp && connection.Dialect == ir.PostgreSQL:
		// The driver sends a time without a type, so the server reads it as the column's.
		return assigned(ir.CastTo(sent, to)), nil
	case sameFamily && column.Form == ir.Instant:
		return assigned(e.Instant(sent)), nil
	case sameFamily:
		return assigned(e.WithoutInstant(sent)), nil
	case to.Base == ir.Varchar:
		return Checked{}, diag.Construct.Gapf("it compares the text column %q with a value of type %s", column.Name, v.Kind)
	case to.IsNumeric():
		to = textDecimal
	case to.IsTemporal() && connection.Dialect == ir.SQLServer:
		// Text takes the column's own type.
		return e.Assign(sent, ir.TableColumn{Name: column.Name, Type: to.Nullable(), Declared: column.Declared, Precision: column.Precision}, connection)
	case to.IsTemporal():
		to = ir.Timestamp.Type()
	}
	wide := ir.TableColumn{Name: column.Name, Type: to.Nullable(), Precision: ir.SizeOf(microsecondDigits)}
	if column.Form == ir.Instant {
		wide.Form = ir.Instant
	}
	return e.Assign(sent, wide, connection)
}

func withoutPadding(text ir.Expr) ir.Expr {
	return ir.Func("rtrim", ir.Varchar.Type(), text, ir.Text(" "))
}

package syntax

// Routine is a stored procedure or function.
type Routine struct {
	// Schema is empty where the definition names none. For a member of an Oracle package it is the package.
	Schema, Name string
	Parameters   []*Declaration
	IsFunction   bool
	// Result is what a function returns. It is nil for a procedure, for void, and for a function that returns rows.
	Result      *Declaration
	ReturnsRows bool
	// Strict is set for a function that gives null, without running, where an argument is null.
	Strict bool
	// SearchPath is the schema in which it has PostgreSQL look for tables, or empty for the caller's.
	SearchPath string
	// Body is nil after Err. A statement in it may still have an error of its own.
	Body []*Statement
	Err  *Error
}

// Declaration is a parameter, a variable or a cursor. Its pointer identifies it, unless it belongs to the session.
type Declaration struct {
	// Name is in lower case, and starts with @ where it is written so.
	Name string
	// Type has no name for a record, a cursor, a variable of the session, and one that is declared with %TYPE.
	Type TypeName
	// LikeTable and LikeColumn are what %TYPE names. For %ROWTYPE there is no column.
	LikeTable  *Table
	LikeColumn string
	// Default is nil for none.
	Default Expr
	// In and Out are set for a parameter.
	In, Out  bool
	IsRecord bool
	NotNull  bool
	// Cursor is the query of a cursor, which may have Parameters.
	Cursor     *Query
	Parameters []*Declaration
	// Static is set for a cursor of SQL Server that copies its rows when it opens.
	Static bool
	// OfSession is set for MySQL's @variables and for the statuses. Its name identifies it.
	OfSession bool
}

// The names of the statuses, which the database sets. FoundStatus is also a field of a cursor.
const (
	FoundStatus    = "FOUND"
	RowCountStatus = "ROW_COUNT"
	FetchStatus    = "@@FETCH_STATUS"
	ErrorStatus    = "@@ERROR"
	OpenStatus     = "@@TRANCOUNT"
)

// Local is the use of a parameter or a variable. Like a question mark, it sets Parameters in the queries that hold it.
type Local struct {
	Of *Declaration
	// Field is one of a record's, in lower case.
	Field string
	// Column is set where a column of that name comes first, as in PL/SQL and in PostgreSQL's functions in SQL.
	Column *Column
}

func (*Local) isExpr() {}

// Declare starts the life of some variables, with their defaults.
type Declare struct{ Variables []*Declaration }

// Assign gives variables their values, in turn.
type Assign struct {
	Targets []*Local
	Values  []Expr
}

// SelectInto gives variables the values of a query's row. With no Targets the rows are dropped.
type SelectInto struct {
	Query   *Query
	Targets []*Local
	// Strict is set where anything but one row is an error.
	Strict bool
}

// Block is BEGIN and END. Its declarations are its first statements.
type Block struct {
	Label    string
	Body     []*Statement
	Handlers []*Handler
}

// Handler is MySQL's handler, a WHEN of EXCEPTION, or CATCH.
type Handler struct {
	// Conditions are in lower case. NotFound and AnyError stand for all their spellings.
	Conditions []string
	// Continues is set where the block goes on after the statement that has raised the condition.
	Continues bool
	Body      []*Statement
}

// The conditions of handlers that have one name here.
const (
	NotFound = "not found"
	AnyError = "others"
)

// If runs the body of the first condition that is true. CASE is brought into this form.
type If struct {
	Conditions []Expr
	Bodies     [][]*Statement
	Else       []*Statement
}

// Loop repeats its body. While and Until may be nil. FOR over a query or a range has Rows or a Cursor instead.
type Loop struct {
	Label        string
	While, Until Expr
	Rows         *Query
	Cursor       *Open
	// Targets take the values of each row. Counts is set where those are the numbers of a range.
	Targets []*Local
	Counts  bool
	Body    []*Statement
}

// Leave goes to the end of a block or a loop, or with Continues to the loop's next round. An empty Label means the innermost loop.
type Leave struct {
	Label     string
	Continues bool
}

// Return ends a routine. Value may be nil.
type Return struct{ Value Expr }

// Open runs the query of a cursor.
type Open struct {
	Cursor    *Declaration
	Arguments []Expr
}

// Fetch gives variables the next row of a cursor.
type Fetch struct {
	Cursor  *Declaration
	Targets []*Local
}

// Invoke is the call of a procedure, or of a function for its effect. Results take what that returns, or SQL Server's status.
type Invoke struct {
	Schema, Name string
	Arguments    []Argument
	Results      []*Local
	IsFunction   bool
}

// Argument is one of a call's. Name is empty where its position says which, and Value is nil for DEFAULT.
type Argument struct {
	Name  string
	Value Expr
	// Output is SQL Server's word, without which no value comes back.
	Output bool
}

// Raise is an error. Message is the constant part of its text.
type Raise struct {
	Message string
	// Condition is the name by which a handler would catch it, if it has one.
	Condition string
}

// Transaction is a statement that starts or ends one. Verb is begin, commit or rollback.
type Transaction struct{ Verb string }

// Define is CREATE PROCEDURE or CREATE FUNCTION in a script.
type Define struct{ Definitions []*RoutineText }

func (*Declare) isAction()     {}
func (*Assign) isAction()      {}
func (*SelectInto) isAction()  {}
func (*Block) isAction()       {}
func (*If) isAction()          {}
func (*Loop) isAction()        {}
func (*Leave) isAction()       {}
func (*Return) isAction()      {}
func (*Open) isAction()        {}
func (*Fetch) isAction()       {}
func (*Invoke) isAction()      {}
func (*Raise) isAction()       {}
func (*Transaction) isAction() {}
func (*Define) isAction()      {}

// EachStatement visits some statements and all that they hold, in the order of the text. The Uses of each are its own alone.
func EachStatement(statements []*Statement, visit func(*Statement)) {
	for _, statement := range statements {
		visit(statement)
		switch action := statement.Action.(type) {
		case *Block:
			EachStatement(action.Body, visit)
			for _, handler := range action.Handlers {
				EachStatement(handler.Body, visit)
			}
		case *If:
			for _, body := range action.Bodies {
				EachStatement(body, visit)
			}
			EachStatement(action.Else, visit)
		case *Loop:
			EachStatement(action.Body, visit)
		}
	}
}

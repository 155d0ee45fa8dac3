package value

import "github.com/ekos-gen/ekos-gen/generator/diag"

var (
	nullsCompare = diag.Define(diag.Code{
		ID: "K101", Title: "nulls compare as values",
		Doc:     "In Kettle a null equals a null and an empty string, and is smaller than any value. The model spells that out.",
		Example: "`status <> 'void'` keeps the rows with no status, so it becomes `status is distinct from 'void'`.",
	})
	fixedScale = diag.Define(diag.Code{
		ID: "K102", Title: "a BigNumber has a fixed scale",
		Doc: "Kettle's BigNumber has any number of digits, and a warehouse's decimal has 38. " +
			"Where the scale depends on the data, the model keeps a fixed number of places and rounds the rest.",
		Example: "Text that Select values changes to a BigNumber becomes `decimal(38, 18)`.",
	})
	localeData = diag.Define(diag.Code{
		ID: "G101", Title: "locale data is not carried over", Cause: diag.Unsupported,
		Doc:     "The result depends on names, symbols or weeks of a locale for which Java's versions disagree, or which is not known. Set the symbols on the field, or use a mask with numbers only.",
		Example: "The mask `dd MMMM yyyy` with the locale `th_TH`.",
	})
	// CutToInteger is noted where the right operand loses its fraction to an Integer on the left.
	CutToInteger = diag.Define(diag.Code{
		ID: "K103", Title: "a fraction is lost as in Kettle",
		Doc:     "Kettle converts the second operand to the type of the first, so an Integer on the left takes the fraction off the right. The model does the same.",
		Example: "An Integer quantity of 2 times a price of 12.30 is 24.",
	})
)

package intrinsic

import "github.com/ekos-gen/ekos-gen/generator/ir"

// Texts, as Kettle's steps and Java treat them.
var (
	BlankAsEmpty = define("kettle_blank_as_empty", gives(ir.Varchar), text("text"))
	Capitalize   = define("kettle_capitalize", gives(ir.Varchar), text("text"))
	CodePoint    = define("kettle_code_point", gives(ir.Int), text("character"))
	Cut          = define("kettle_cut", gives(ir.Varchar), text("text"), required[int]("start"), required[int]("end"), mayBeNull)
	Enclose      = define("kettle_enclose", gives(ir.Varchar), text("text"), text("enclosure"), text("separator").optional())
	EscapeMarkup = define("kettle_escape_markup", gives(ir.Varchar), text("text"), option[bool]("html"))
	InList       = define("kettle_in_list", gives(ir.Boolean), text("text"), text("list"), mayBeNull)
	IndexOf      = define("kettle_index_of", gives(ir.BigInt), text("text"), text("sought"), number("start").optional(),
		option[bool]("last"), passesNull)
	InitCap       = define("kettle_init_cap", gives(ir.Varchar), text("text"))
	Length        = define("kettle_length", gives(ir.BigInt), text("text"), passesNull)
	Levenshtein   = define("kettle_levenshtein", gives(ir.BigInt), text("a"), text("b"))
	Lower         = define("kettle_lower", gives(ir.Varchar), text("text"), passesNull)
	Pad           = define("kettle_pad", gives(ir.Varchar), text("text"), text("filler"), required[int]("length"), option[string]("side"))
	Soundex       = define("kettle_soundex", gives(ir.Varchar), text("text"), option[bool]("refined"), canFail)
	SplitEnclosed = define("kettle_split_enclosed", gives(ir.Varchar), text("text"), required[int]("part"),
		required[string]("delimiter"), required[string]("enclosure"), mayBeNull)
	SplitPart      = define("kettle_split_part", gives(ir.Varchar), text("text"), text("delimiter"), required[int]("part"), mayBeNull)
	Squeeze        = define("kettle_squeeze", gives(ir.Varchar), text("text"))
	Substring      = define("kettle_substring", gives(ir.Varchar), text("text"), number("start"), number("end").optional(), passesNull)
	Trim           = define("kettle_trim", gives(ir.Varchar), text("text"), option[string]("side"), passesNull)
	UnescapeMarkup = define("kettle_unescape_markup", gives(ir.Varchar), text("text"), option[bool]("html"))
	Upper          = define("kettle_upper", gives(ir.Varchar), text("text"), passesNull)
)

// How alike two texts are.
var (
	DamerauLevenshtein = define("kettle_damerau_levenshtein", gives(ir.BigInt), text("a"), text("b"))
	Halves             = define("kettle_halves", gives(ir.Varchar), text("text"))
	Jaro               = define("kettle_jaro", gives(ir.Double), text("a"), text("b"), option[bool]("winkler"))
	Metaphone          = define("kettle_metaphone", gives(ir.Varchar), text("text"))
	PairSimilarity     = define("kettle_pair_similarity", gives(ir.Double), text("a"), text("b"), mayBeNull)
)

// Regular expressions, and the pieces into which they split a text.
var (
	MarkWords    = define("kettle_mark_words", gives(ir.Varchar), text("text"), option[bool]("unicode_classes"))
	Piece        = define("kettle_piece", gives(ir.Varchar), array("pieces"), number("index"))
	PieceCount   = define("kettle_piece_count", gives(ir.BigInt), array("pieces"), option[bool]("trailing"))
	RegexAnyCase = define("kettle_regex_any_case", gives(ir.Varchar), text("pattern"))
	RegexDots    = define("kettle_regex_dots", gives(ir.Varchar), text("pattern"))
	RegexFind    = define("kettle_regex_find", gives(ir.Boolean), text("text"), text("pattern"), passesNull)
	RegexGroup   = define("kettle_regex_group", gives(ir.Varchar), text("text"), text("pattern"), option[int]("group"), mayBeNull,
		passesNull)
	RegexReplace = define("kettle_regex_replace", gives(ir.Varchar), text("text"), text("pattern"), text("replacement"), passesNull)
	RegexSplit   = define("kettle_regex_split", gives(ir.Array), text("text"), text("pattern"))
)

// The forms under which a collation compares texts.
var (
	Fold    = define("kettle_fold", gives(ir.Varchar), text("text"), option[string]("alphabet"), option[bool]("expands"), canFail)
	IfText  = define("kettle_if_text", gives(ir.Varchar), anything("value"), mayBeNull)
	SortKey = define("kettle_sort_key", gives(ir.Varchar), text("text"), required[string]("alphabet"), required[string]("signs"),
		option[bool]("accents"), option[bool]("capitals"), canFail)
	UntypedKey = define("kettle_untyped_key", gives(ir.Varchar), anything("value"), option[bool]("accents"))
)

// Checksums and encodings.
var (
	Adler32 = define("kettle_adler32", gives(ir.BigInt), text("text"), option[string]("charset"))
	CRC32   = define("kettle_crc32", gives(ir.BigInt), text("text"), option[string]("charset"))
	Digest  = define("kettle_digest", gives(ir.Varchar), text("text"), required[string]("algorithm"), option[string]("form"),
		option[string]("charset"))
	HexDecode   = define("kettle_hex_decode", gives(ir.Varchar), text("text"), required[int]("width"), canFail)
	HexEncode   = define("kettle_hex_encode", gives(ir.Varchar), text("text"), required[int]("width"))
	IntegerHash = define("kettle_integer_hash", gives(ir.BigInt), number("number"), neverNull)
	TextHash    = define("kettle_text_hash", gives(ir.BigInt), text("text"), neverNull)
)

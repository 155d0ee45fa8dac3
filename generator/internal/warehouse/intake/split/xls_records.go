package split

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
	"unicode/utf16"
)

// The types of the records of an .xls workbook that matter here, with their names in Microsoft's [MS-XLS].
const (
	formulaRecord    = 0x0006
	eofRecord        = 0x000A
	date1904Record   = 0x0022
	filePassRecord   = 0x002F
	continueRecord   = 0x003C
	boundSheetRecord = 0x0085
	mulRkRecord      = 0x00BD
	mulBlankRecord   = 0x00BE
	xfRecord         = 0x00E0
	sstRecord        = 0x00FC
	labelSstRecord   = 0x00FD
	dimensionsRecord = 0x0200
	blankRecord      = 0x0201
	numberRecord     = 0x0203
	labelRecord      = 0x0204
	boolErrRecord    = 0x0205
	stringRecord     = 0x0207
	rowRecord        = 0x0208
	rkRecord         = 0x027E
	formatRecord     = 0x041E
	bofRecord        = 0x0809
)

var errDamaged = errors.New("it is cut short or damaged")

// xlsRecords reads records, each with those that continue it. After an error it gives zeros, and keeps the error.
type xlsRecords struct {
	source *bufio.Reader
	// left counts the unread bytes of the current part.
	left int
	err  error
}

// next goes to the start of the next record, and gives its type.
func (r *xlsRecords) next() int {
	for r.err == nil {
		if kind := r.nextPart(); kind != continueRecord {
			return kind
		}
	}
	return 0
}

func (r *xlsRecords) nextPart() (kind int) {
	var header [4]byte
	_, err := r.source.Discard(r.left)
	if _, headerErr := io.ReadFull(r.source, header[:]); err != nil || headerErr != nil {
		r.err = errDamaged
	}
	r.left = int(binary.LittleEndian.Uint16(header[2:]))
	return int(binary.LittleEndian.Uint16(header[:]))
}

// continues goes on to the next part if this one is used up, and reports whether it did.
func (r *xlsRecords) continues() bool {
	if r.left > 0 {
		return false
	}
	if r.nextPart() != continueRecord {
		r.err = errDamaged
	}
	return true
}

func (r *xlsRecords) byte() byte {
	for r.err == nil && r.left == 0 {
		r.continues()
	}
	b, err := r.source.ReadByte()
	if r.err != nil || err != nil {
		r.err, r.left = errDamaged, 0
		return 0
	}
	r.left--
	return b
}

// whole reads an unsigned number of some bytes.
func (r *xlsRecords) whole(size int) (n uint64) {
	for i := range size {
		n |= uint64(r.byte()) << (8 * i)
	}
	return n
}

func (r *xlsRecords) short() int { return int(r.whole(2)) }

func (r *xlsRecords) skip(size uint64) {
	for ; size > 0 && r.err == nil; size-- {
		r.byte()
	}
}

// rk reads a number that is packed into 30 bits.
func (r *xlsRecords) rk() float64 {
	packed := r.whole(4)
	number := math.Float64frombits(packed &^ 3 << 32)
	if packed&2 != 0 {
		number = float64(int32(packed) >> 2)
	}
	if packed&1 != 0 {
		return number / 100
	}
	return number
}

// text reads a text of some length, from its flags on. narrow holds its bytes if each character was stored in one.
func (r *xlsRecords) text(length int) (text string, narrow []byte) {
	const isWide, hasPhonetics, hasRuns = 1, 4, 8
	if length == 0 && r.left == 0 {
		return "", nil
	}
	flags, trailing := r.byte(), uint64(0)
	if flags&hasRuns != 0 {
		trailing += 4 * r.whole(2)
	}
	if flags&hasPhonetics != 0 {
		trailing += r.whole(4)
	}
	units, allFlags := make([]uint16, length), flags
	for i := 0; i < length && r.err == nil; i++ {
		if r.continues() {
			flags = r.byte() // Each part says anew how wide its characters are.
			allFlags |= flags
		}
		units[i] = uint16(r.whole(1 + int(flags&isWide)))
	}
	r.skip(trailing)
	if allFlags&isWide == 0 && slices.ContainsFunc(units, func(unit uint16) bool { return unit > 127 }) {
		for _, unit := range units {
			narrow = append(narrow, byte(unit))
		}
	}
	return string(utf16.Decode(units)), narrow
}

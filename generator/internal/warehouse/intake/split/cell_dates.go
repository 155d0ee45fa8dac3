package split

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/ekos-gen/ekos-gen/generator/lang/feed"
)

// A workbook holds a date as a number of days with a date's format. The engines differ in which formats those are.

var (
	epoch1900 = time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	epoch1904 = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)

	// decoration is what a cell format may have besides its letters: colours and locales, escapes, and a part for text.
	decoration = regexp.MustCompile(`\[(?:\$[^\]]*|[A-Za-z]{3,}\d*)\]|\\|;@`)
	dateFormat = regexp.MustCompile(`^[\[\]yYmMdDhHsS\-T/年月日,. :"]+0*[ampAMP/]*$`)
)

func isBuiltInDate(format int) bool {
	return 14 <= format && format <= 22 || 45 <= format && format <= 47
}

func isDateForPOI(format string) bool {
	format, _, _ = strings.Cut(decoration.ReplaceAllString(format, ""), ";")
	return strings.ContainsAny(format, "yYmMdDhHsS") && dateFormat.MatchString(format)
}

func isDateForJXL(format string) bool {
	return slices.ContainsFunc([]string{"dd", "mm", "yy", "hh", "ss", "m/", "/d"}, func(mark string) bool {
		return strings.Contains(format, mark) || strings.Contains(format, strings.ToUpper(mark))
	})
}

// dateCell reads a number of days. JXL rounds to seconds, and puts a bare time one day before POI does.
func dateCell(number float64, epoch time.Time, engine feed.Engine) cell {
	const lastDay = 2958465 // 31 December 9999
	if !(math.Abs(number) <= lastDay) || number < -693000 {
		return cell{fault: "has the format of a date, and lies outside the years 1 to 9999"}
	}
	if number < 61 && epoch.Equal(epoch1900) && (engine != feed.JXL || math.Abs(number) >= 1) {
		number++ // Excel counts a 29 February 1900.
	}
	unit := time.Millisecond
	if engine == feed.JXL {
		unit = time.Second
	}
	days := math.Floor(number)
	units := math.Round((number - days) * float64(24*time.Hour/unit))
	return cell{text: epoch.AddDate(0, 0, int(days)).Add(time.Duration(units) * unit).Format("2006-01-02 15:04:05.000"), kind: feed.DateCell}
}

package foreign

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"werkbaum/internal/notation"
)

const minutesPerDay = 480

var (
	amount = Pattern(`^(\d*[.,]?\d+)\s*(\pL*)\.?\??\s*`)
	// 1,250 is more than a thousand in one country, and little more than one in the next.
	maybeThousands = Pattern(`^[1-9]\d{0,2}[.,]\d{3}$`)
	clock          = Pattern(`^(\d+):([0-5]\d)(:00)?$`)
	// An estimate can also be of something else than time.
	notTime = Pattern(`(?i)[€$£¥₽%]|\b(points?|pts|sp|punkte|eur|usd|chf|gbp)\b`)
)

// readDays reads "1,5", "3 days?", "1:30" or "1w 2d". A bare number is in the unit that
// its heading names, or else in days.
func readDays(cell Cell) (days float64, ok bool) {
	if notTime().MatchString(cell.Heading) {
		return 0, false
	}
	if strings.Contains(cell.Value, ":") {
		cell.Value = clock().ReplaceAllString(cell.Value, "${1}h ${2}min")
	}
	for text := Narrow(cell.Value); text != ""; {
		m := amount().FindStringSubmatch(text)
		if m == nil || !cell.Exact && m[2] != "d" && maybeThousands().MatchString(m[1]) {
			return 0, false
		}
		unit, known := unitOf(m[2])
		if m[2] == "" && m[0] == Narrow(cell.Value) {
			unit.value, known = unitIn(cell.Heading), true
		}
		number, err := strconv.ParseFloat(strings.Replace(m[1], ",", ".", 1), 64)
		if !known || err != nil {
			return 0, false
		}
		days, text = days+number*unit.value/minutesPerDay, text[len(m[0]):]
	}
	return RoundDays(days), days <= notation.MaxDays
}

// RoundDays drops what is left over from dividing minutes.
func RoundDays(days float64) float64 { return math.Round(days*1000) / 1000 }

func unitIn(heading string) (minutes float64) {
	for word := range strings.FieldsFuncSeq(heading, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if unit, ok := unitOf(word); ok {
			return unit.value
		}
	}
	return minutesPerDay
}

// IsUnit reports whether a word is a unit of time.
func IsUnit(word string) bool {
	_, known := unitOf(word)
	return known
}

// ReadPercent reads "50", "50 %" or "0,5".
func ReadPercent(text string) (float64, bool) {
	number, err := strconv.ParseFloat(strings.Replace(strings.TrimRight(Narrow(text), "% \u00a0\u202f"), ",", ".", 1), 64)
	return number, err == nil && 0 <= number && number <= 100
}

// StatusAt is the status of a task that is so many per cent complete.
func StatusAt(percent float64) notation.Status {
	switch {
	case percent >= 100:
		return notation.StatusDone
	case percent > 0:
		return notation.StatusInProgress
	}
	return notation.StatusPlanned
}

// isBlank tells what people type into a cell that has nothing to say.
func isBlank(text string) bool {
	return slices.ContainsFunc([]string{"-", "--", "–", "—", "n/a", "#n/a", "null", "unassigned"}, func(blank string) bool {
		return strings.EqualFold(text, blank)
	})
}

// Numbers counts the nodes on each level down to the latest one.
type Numbers []int

// Next returns the outline number of the next node, such as 1.2.3.
func (n *Numbers) Next(depth int) string {
	*n = append(*n, 0)[:depth+1]
	(*n)[depth]++
	var number []byte
	for _, count := range *n {
		number = append(strconv.AppendInt(number, int64(count), 10), '.')
	}
	return string(number[:len(number)-1])
}

// Narrow turns the full-width digits and letters of East Asian keyboards into ordinary ones.
func Narrow(text string) string { return width.Fold.String(text) }

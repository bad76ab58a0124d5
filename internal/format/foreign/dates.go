package foreign

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"werkbaum/internal/calendar"
)

// DateOrder says what comes first in a date such as 03/04/2027.
type DateOrder int

// The orders.
const (
	AnyOrder DateOrder = iota // the file's other dates have to tell
	DayFirst
	MonthFirst
)

// monthStarts has how each month's names begin.
var monthStarts = [12]string{
	"jan jän ene sty янв जन", "feb fév lut фев फ़र फर", "mar mär mrz мар मार्च", "apr abr avr kwi апр अप्र",
	"may mai maj мая май मई", "jun juin cze июн जून", "jul juil lip июл जुल", "aug ago aoû sie авг अग",
	"sep wrz сен सित", "oct okt paź окт अक्", "nov lis ноя नव", "dec dez dic déc gru дек दिस",
}

var (
	timeOfDay    = Pattern(`(?i)(T|,?\s+)\d{1,2}:\d\d.*$`)
	threeNumbers = Pattern(`\d(/\d+/|-\d+-|\.\s*\d+\.\s*|\s+\d+\s+|\s*[年년]\D*\d+\D+)\d`)
	runOfDays    = Pattern(`\d\.?\s*([-–/&]|to|bis)\s*\d`)
	datePart     = Pattern(`\d+|[\pL\pM]+`)
)

// readDate returns what a text means if the day comes first, and if the month
// does. Each is zero if there is no such day. Most spellings give the same twice.
func readDate(text string) (dayFirst, monthFirst calendar.Date) {
	if date, err := calendar.Parse(text); err == nil {
		return date, date
	}
	text = strings.ToLower(timeOfDay().ReplaceAllString(text, ""))
	if len(text) == len("20270331") && strings.Trim(text, "0123456789") == "" {
		text = text[:4] + "-" + text[4:6] + "-" + text[6:]
	}
	var numbers, words []string
	for _, part := range datePart().FindAllString(text, 10) {
		if unicode.IsDigit(rune(part[0])) {
			numbers = append(numbers, part)
		} else {
			words = append(words, part)
		}
	}
	var date calendar.Date
	switch {
	case len(numbers) == 2 && len(numbers[0]) == 4:
		date = dateOf(numbers[0], monthIn(words), numbers[1])
	case len(numbers) == 2 && (len(numbers[1]) == 4 || !runOfDays().MatchString(text)): // not "Mar 10-12"
		date = dateOf(numbers[1], monthIn(words), numbers[0])
	case len(numbers) != 3 || !threeNumbers().MatchString(text): // as in "1-5 March 2027"
	case len(numbers[0]) == 4 || strings.Contains(text, "年"):
		date = dateOf(numbers[0], numbers[1], numbers[2])
	case !strings.ContainsAny(text, "/-"): // nobody writes the month first with dots
		date = dateOf(numbers[2], numbers[1], numbers[0])
	default:
		return dateOf(numbers[2], numbers[1], numbers[0]), dateOf(numbers[2], numbers[0], numbers[1])
	}
	return date, date
}

// monthIn takes the last word that is a month, since a weekday before it may look like one.
func monthIn(words []string) (number string) {
	for _, word := range words {
		for i, starts := range monthStarts {
			for start := range strings.FieldsSeq(starts) {
				if strings.HasPrefix(word, start) {
					number = strconv.Itoa(i + 1)
				}
			}
		}
	}
	return number
}

func dateOf(year, month, day string) calendar.Date {
	layout := "2006 1 2"
	if len(year) == 2 {
		layout = "06 1 2"
	}
	moment, err := time.Parse(layout, year+" "+month+" "+day)
	if err != nil {
		return 0
	}
	// The notation has the last word on which days there are.
	date, _ := calendar.Parse(fmt.Sprintf("%04d-%02d-%02d", moment.Year(), moment.Month(), moment.Day()))
	return date
}

// dates settles the order of day and month from all the dates of a file.
type dates struct {
	seen [MonthFirst + 1]bool
	open []openDate
}

// openDate has two readings.
type openDate struct {
	target   *calendar.Date
	readings [MonthFirst + 1]calendar.Date
	cell     Cell
}

func (d *dates) read(target *calendar.Date, cell Cell) bool {
	switch dayFirst, monthFirst := readDate(Narrow(cell.Value)); {
	case dayFirst == monthFirst:
		*target = dayFirst
		return !dayFirst.IsZero()
	case monthFirst.IsZero():
		*target, d.seen[DayFirst] = dayFirst, true
	case dayFirst.IsZero():
		*target, d.seen[MonthFirst] = monthFirst, true
	default:
		d.open = append(d.open, openDate{target, [...]calendar.Date{0, dayFirst, monthFirst}, cell})
	}
	return true
}

func (d *dates) settle(order DateOrder) error {
	if order == AnyOrder && d.seen[DayFirst] != d.seen[MonthFirst] {
		if order = DayFirst; d.seen[MonthFirst] {
			order = MonthFirst
		}
	}
	for _, date := range d.open {
		if order == AnyOrder {
			return &Problem{Line: date.cell.Line, Cause: AmbiguousDate, Subject: Excerpt(date.cell.Value)}
		}
		*date.target = date.readings[order]
	}
	return nil
}

package kit

import (
	"slices"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"werkbaum/internal/typeset"
)

// Picker is a list with a field above it that narrows it down.
type Picker[T any] struct {
	*fyne.Container
	Field *Entry
	List  *List
	// Typed, if set, makes one more item of the text in the field, which comes last.
	Typed func(text string) T

	describe   func(T) ListRow
	all, shown []T
}

// NewPicker makes an empty picker. describe gives an item's row.
func NewPicker[T any](placeholder string, describe func(T) ListRow, choose func(T)) *Picker[T] {
	p := &Picker[T]{Field: NewEntry(placeholder), List: NewList(), describe: describe}
	p.Container = Between(8, p.Field, p.List, nil)
	p.Field.OnChord = p.List.Steer
	p.Field.OnChanged = func(string) { p.narrow(nil) }
	p.List.ClickChooses = true
	p.List.OnChoose = func(row int) { choose(p.shown[row]) }
	return p
}

// SetItems replaces the items. The first that current accepts, if any, becomes the current one.
func (p *Picker[T]) SetItems(items []T, current func(T) bool) {
	p.all = items
	p.narrow(current)
}

// Current returns the current item.
func (p *Picker[T]) Current() (item T, ok bool) {
	if row := p.List.Current(); row >= 0 {
		return p.shown[row], true
	}
	return item, false
}

func (p *Picker[T]) narrow(current func(T) bool) {
	typed := strings.TrimSpace(p.Field.Text)
	query := strings.TrimSuffix(fold(typed), "…")
	var byRank [noMatch + 1][]T
	for _, item := range p.all {
		rank := rankMatch(query, p.describe(item))
		byRank[rank] = append(byRank[rank], item)
	}
	p.shown = slices.Concat(byRank[:noMatch]...)
	if p.Typed != nil && typed != "" {
		p.shown = append(p.shown, p.Typed(typed))
	}
	rows := make([]ListRow, len(p.shown))
	for i, item := range p.shown {
		rows[i] = p.describe(item)
	}
	row := 0
	if current != nil {
		row = max(0, slices.IndexFunc(p.shown, current))
	}
	p.List.SetRows(rows, row)
}

// How well a row matches, the best first.
const (
	wholeTitle = iota
	titleStart
	inTitle
	inDetail
	noMatch
)

func rankMatch(query string, row ListRow) int {
	if query == "" {
		return wholeTitle
	}
	title := strings.TrimSuffix(fold(row.Title), "…")
	switch {
	case title == query:
		return wholeTitle
	case strings.HasPrefix(title, query):
		return titleStart
	case containsWords(title, query):
		return inTitle
	case containsWords(title+" "+fold(row.Detail), query):
		return inDetail
	}
	return noMatch
}

func containsWords(text, words string) bool {
	return !slices.ContainsFunc(strings.Fields(words), func(word string) bool { return !strings.Contains(text, word) })
}

// fold drops case and accents, so that "cafe" finds "Café".
func fold(text string) string {
	accents := runes.Predicate(func(r rune) bool { return r >= 0x300 && r < 0x370 })
	folded, _, _ := transform.String(transform.Chain(norm.NFD, runes.Remove(accents), runes.Map(unicode.ToLower)), typeset.Clip(text))
	return folded
}

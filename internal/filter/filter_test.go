package filter

import (
	"slices"
	"strings"
	"testing"

	"werkbaum/internal/calendar"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
)

const move = `Move
  - [~] #it: IT @ben &inside
    - [x] Survey (S)
    - [~] Cabling (S)
    - [ ] Fibre (S) :#lease &due.2027-03-02
    - [?] Printers (XS) @ann
      " Call the vendor first.
  - [ ] #lease: Lease (L)
  - [ ] Papers
    - [x] Permit
  - [x] Transport
    = [x] Van
    = [?] Movers
  - [-] Party`

func matches(t *testing.T, text string) (labels string, err error) {
	t.Helper()
	p := plan.Analyze(notation.Parse(move))
	f, err := Parse(text)
	if err != nil {
		return "", err
	}
	r, err := f.Select(t.Context(), p, calendar.On(2027, 3, 1))
	if err != nil {
		return "", err
	}
	for i, node := range p.Tree.Nodes {
		if r.Matches[i] {
			labels += node.Label + " "
		} else if r.Leads[i] {
			labels += "(" + node.Label + ") "
		}
	}
	return strings.TrimSpace(labels), nil
}

func TestTerms(t *testing.T) {
	for text, want := range map[string]string{
		"@ben":                   "(Move) IT Survey Cabling Fibre",
		"@Ben &INSIDE":           "(Move) IT Survey Cabling Fibre",
		"@ben is:open -cab":      "(Move) IT Fibre",
		"@ is:open":              "(Move) Lease Papers",
		"&inside is:ready":       "(Move) (IT) Printers",
		"&due.2027-03-02":        "",
		"is:waiting":             "(Move) (IT) Fibre",
		"IS:Started":             "(Move) (IT) Cabling",
		"is:closable":            "(Move) Papers",
		"is:finished":            "(Move) (IT) Survey (Papers) Permit Transport Van Movers",
		"is:late":                "(Move) (IT) Fibre",
		"is:critical":            "(Move) (IT) Fibre Lease",
		"is:idea -in:#it":        "(Move) (Transport) Movers",
		"in:#it -is:finished":    "IT Cabling Fibre Printers",
		"in:9":                   "Papers Permit",
		"in:papers is:done":      "(Papers) Permit",
		`"the VENDOR" in:"Move"`: "(Move) (IT) Printers",
	} {
		if got, err := matches(t, text); err != nil || got != want {
			t.Errorf("%s finds %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestWhatNamesNothingIsRefused(t *testing.T) {
	for _, text := range []string{"is:soon", "in:#nowhere", "in:99", "in:"} {
		if _, err := matches(t, text); err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("%s gives %v", text, err)
		}
	}
}

func TestAClickReplacesWhatItContradicts(t *testing.T) {
	f, _ := Parse("@ann -is:finished is:ready is:late &a")
	clicked, _ := Parse("@ben is:waiting &b is:finished")
	for _, term := range clicked[:3] {
		f = f.With(term)
	}
	if got := f.String(); got != "-is:finished is:late &a @ben is:waiting &b" || f.With(clicked[3]).Has(HideFinished) {
		t.Errorf("got %s", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`@ben -@ &x - "say ""hi""" "@" -"-a" in:"New office" is:late`)
	f.Fuzz(func(t *testing.T, text string) {
		first, _ := Parse(text)
		if again, err := Parse(first.String()); err != nil || !slices.Equal(first, again) {
			t.Errorf("%#v is spelled %s, which reads as %#v, %v", first, first, again, err)
		}
	})
}

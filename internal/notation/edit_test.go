package notation

import (
	"errors"
	"testing"

	"werkbaum/internal/plain"
)

type lineEdit func(*Line) ([]plain.Edit, error)

func with[Mark any](set func(*Line, Mark) ([]plain.Edit, error), mark Mark) lineEdit {
	return func(line *Line) ([]plain.Edit, error) { return set(line, mark) }
}

func size(size Size) lineEdit       { return with((*Line).SetSize, size) }
func status(status Status) lineEdit { return with((*Line).SetStatus, status) }
func fold(fold Fold) lineEdit       { return with((*Line).SetFold, fold) }
func sign(sign Sign) lineEdit       { return with((*Line).SetSign, sign) }

func rename(from, to string) lineEdit {
	return func(line *Line) ([]plain.Edit, error) { return line.RenameID(from, to, TokenID, TokenDependency) }
}

func TestLineEdits(t *testing.T) {
	for _, c := range []struct {
		text string
		edit lineEdit
		want string
	}{
		{"- Roof @mira  %% steep", size(SizeM), "- Roof (M) @mira  %% steep"},
		{"- #roof: @mira", size(SizeM), "- #roof: (M) @mira"},
		{"Ask,@mira now,@li", size(SizeM), "Ask,@mira now,@li (M)"},
		{"Roof \\\r\n  (xs) @mira", size(SizeXL), "Roof \\\r\n  (XL) @mira"},
		{"Order (XL) coats (S)", size(SizeL), "Order (XL) coats (L)"},
		{"Roof (S) @mira", size(SizeNone), "Roof @mira"},
		{"Roof  (S)\r\n", size(SizeNone), "Roof\r\n"},
		{"- (S) Roof", size(SizeNone), "- Roof"},
		{"Roof (S), red", size(SizeNone), "Roof , red"},
		{"Roof \\\n  (S) @mira", size(SizeNone), "Roof \\\n  @mira"},
		{"Roof \\\n  (S)\nWall", size(SizeNone), "Roof\nWall"},
		{"Roof", size(SizeNone), "Roof"},
		{"- > Roof", status(StatusDone), "- [x] > Roof"},
		{"- ", status(StatusIdea), "- [?] "},
		{"- \\ %% c\n  [ ] Roof", status(StatusDone), "- \\ %% c\n  [x] Roof"},
		{"- [x] \\\n  Roof", fold(FoldClosed), "- [x] \\\n  > Roof"},
		{"\ufeffRoof", fold(FoldClosed), "\ufeff> Roof"},
		{"- > < Roof", fold(FoldClosed), "- > Roof"},
		{"  -\tRoof", sign(SignAny), "  |\tRoof"},
		{"  -Roof", sign(SignOne), "  = Roof"},
		{"  -Roof", sign(SignAll), "  -Roof"},
		{"  [x] Roof", sign(SignOptional), "  + [x] Roof"},
		{"|  Roof", sign(SignNone), "Roof"},
		{"#a :#b,#a,#ab #a", rename("a", "b"), "#b :#b,#b,#ab #a"},
		{"#e\u0301:", rename("é", "f"), "#f:"},
	} {
		line := LineAt(c.text, 0)
		edits, err := c.edit(&line)
		if got := plain.Apply(c.text, edits); err != nil || got != c.want {
			t.Errorf("%q: got %q, %v; want %q", c.text, got, err, c.want)
		}
		if c.text == c.want && edits != nil {
			t.Errorf("%q: needless edits %v", c.text, edits)
		}
	}
}

func TestLineEditsThatAreRefused(t *testing.T) {
	for _, c := range []struct {
		text string
		edit lineEdit
		want error
	}{
		{"[x] [ ] second box", status(StatusNone), ErrMisread},
		{"[x] - 18 degrees", status(StatusNone), ErrMisread},
		{`[x] " quoted`, status(StatusNone), ErrMisread},
		{"[x] ---", status(StatusNone), ErrMisread},
		{"[x] > > twice", fold(FoldNone), ErrMisread},
		{"Order (XL) coats (S)", size(SizeNone), ErrMisread},
		{"Left \\ (S)\nRight", size(SizeNone), ErrMisread},
		{"- -18 degrees", sign(SignNone), ErrMisread},
		{"#a-@mira", rename("a-", "b"), ErrMisread},
		{`" text`, status(StatusDone), ErrNoNode},
		{"%% comment", fold(FoldClosed), ErrNoNode},
		{"- [x]", size(SizeM), ErrNoNode},
	} {
		line := LineAt(c.text, 0)
		if edits, err := c.edit(&line); !errors.Is(err, c.want) || edits != nil {
			t.Errorf("%q: got %v, %v; want %v", c.text, edits, err, c.want)
		}
	}
}

func TestEditsAreMinimal(t *testing.T) {
	line := LineAt("A\n  - [ ] Roof", 5)
	edits, err := line.SetStatus(StatusDone)
	if want := (plain.Edit{Start: 7, End: 8, Text: "x"}); err != nil || len(edits) != 1 || edits[0] != want {
		t.Errorf("got %v, %v", edits, err)
	}
}

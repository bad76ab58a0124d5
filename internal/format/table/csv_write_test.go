package table_test

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"werkbaum/internal/format/planjson"
	"werkbaum/internal/format/table"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/test/plangen"
)

func csvOf(t *testing.T, text string) string {
	t.Helper()
	var out strings.Builder
	if err := table.WriteCSV(&out, analyze(text), ','); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func column(t *testing.T, text, name string) (cells []string) {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(csvOf(t, text), "\uFEFF"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows[1:] {
		cells = append(cells, row[slices.Index(rows[0], name)])
	}
	return cells
}

func TestCSVHoldsEveryFact(t *testing.T) {
	got := csvOf(t, `[~] > #1.2: Café, "new" (XS) @ann @bo &food https://example.org :#b
  " First.
  " Second.
  | [x] #b: Beans
  | [-] Tea (L) !!!
[^] Sign (M) :#1.2,#b`)
	want := "\uFEFF" + strings.Join([]string{
		"outline,level,label,id,gate,status,effective,size,assumedSize,people,keywords,deps,needed,station," +
			"margin,percentFinished,discarded,sizeConflict,needsBreakdown,focus,collapsed,url,description,line",
		`§1,1,"Café, ""new""",#1.2,root,in-progress,in-progress,XS,,"ann, bo",food,#b,true,true,1,100,false,false,false,false,true,https://example.org,"First.`,
		`Second.",1`,
		"§1.1,2,Beans,#b,any,done,done,,M,,,,true,false,0,,false,false,false,false,false,,,4",
		"§1.2,2,Tea,,any,discarded,discarded,L,,,,,false,false,0,,true,false,false,true,false,,,5",
		`§2,1,Sign,,root,production,in-progress,M,,,,"#1.2, #b",true,false,0,,false,false,true,false,false,,,6`,
		"",
	}, "\r\n")
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestOutlineNumbersStartAgainBelowEachParent(t *testing.T) {
	got := column(t, "A\n B\n  C\n  D\n E\n  F\nG\n H", "outline")
	if diff := cmp.Diff(strings.Fields("§1 §1.1 §1.1.1 §1.1.2 §1.2 §1.2.1 §2 §2.1"), got); diff != "" {
		t.Error(diff)
	}
}

func TestTextStaysTextInASpreadsheet(t *testing.T) {
	tests := []struct{ text, column, want string }{
		{"- =1+1", "label", "'=1+1"},
		{"- [ ] +49 30", "label", "'+49 30"},
		{"- [ ] -2+3", "label", "'-2+3"},
		{"- @ SUM(A1)", "label", "'@ SUM(A1)"},
		{"- ＝1+1", "label", "'＝1+1"},
		{"- Sum;=1+1", "label", "Sum;'=1+1"},
		{`- Sum;"=1+1"`, "label", `Sum;'"=1+1"`},
		{"- 1.10", "label", "'1.10"},
		{"- 3/4", "label", "'3/4"},
		{"- 007", "label", "'007"},
		{"- 12345678901234567890", "label", "'12345678901234567890"},
		{"- 1e5", "label", "'1e5"},
		{"- 50%", "label", "'50%"},
		{"- (5)", "label", "'(5)"},
		{"- 5 PM", "label", "'5 PM"},
		{"- May 2027", "label", "'May 2027"},
		{"- 5. März", "label", "'5. März"},
		{"- Marketing 2", "label", "Marketing 2"},
		{"- May", "label", "May"},
		{"- 2027", "label", "2027"},
		{"- Check-in = easy; really", "label", "Check-in = easy; really"},
		{"A @-A1", "people", "'-A1"},
		{"A &-A1", "keywords", "'-A1"},
		{"A https://example.org/;=1+1", "url", "https://example.org/;'=1+1"},
		{"A\n\" =A1\n\" +A2\t=A3", "description", "'=A1\n'+A2\t'=A3"},
	}
	for _, test := range tests {
		if got := column(t, test.text, test.column)[0]; got != test.want {
			t.Errorf("%q: got %q, want %q", test.text, got, test.want)
		}
	}
}

// fullDisk takes so many bytes.
type fullDisk int

var errFull = errors.New("no space left")

func (d *fullDisk) Write(p []byte) (int, error) {
	if *d -= fullDisk(len(p)); *d < 0 {
		return 0, errFull
	}
	return len(p), nil
}

func TestAFailedWriteIsReported(t *testing.T) {
	p := analyze(plangen.Realistic(100, 1, true))
	for name, write := range map[string]func(io.Writer, *plan.Plan) error{"CSV": func(w io.Writer, p *plan.Plan) error { return table.WriteCSV(w, p, ',') }, "JSON": planjson.Write} {
		var whole strings.Builder
		if err := write(&whole, p); err != nil {
			t.Fatal(err)
		}
		for _, room := range []fullDisk{0, 5000, fullDisk(whole.Len() - 1)} {
			if err := write(&room, p); !errors.Is(err, errFull) {
				t.Errorf("%s: got %v", name, err)
			}
		}
	}
}

func analyze(text string) *plan.Plan { return plan.Analyze(notation.Parse(text)) }

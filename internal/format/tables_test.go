package format_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"werkbaum/internal/format"
	"werkbaum/internal/format/foreign"
	"werkbaum/internal/i18n"
	"werkbaum/internal/plain"
	"werkbaum/test/expect"
)

func TestTables(t *testing.T) {
	run(t, "csv", []example{
		{name: "levels", file: "LEVEL\tName\n1\tA\n3\tB\n\n2\tC\n1\tD", want: "A\n  - B\n  - C\nD"},
		{name: "numbers in any order", file: "WBS,Task\n1.10,C\n1.0,A\n1.2.1,B\n,b", want: "A\n  - C\n  - B\n    - b"},
		{name: "numbers as ids", file: "ID,Task\n1,A\n1.1,B", want: "A\n  - B"},
		{name: "a spoilt number", file: "Nr;Aufgabe\n1;A\n01. Feb;B\n1.3;C", want: "A\n  - B\n    \" Nr: 01. Feb\n  - C", notes: "Nr: 01. Feb"},
		{name: "parents by name", file: "Name,Parent task\nB,A\nA,\nC,Z", want: "A\n  - B\nC\n  \" Parent task: Z", notes: "Parent task: Z"},
		{name: "a column for each level", file: "Level 1,Level 2,Level 3\nA,,\n,B,\n,,C\nD,E,F", want: "A\n  - B\n    - C\nD\n  - E\n    - F"},
		{name: "groups", file: "Phase,Task\nP,A\n,B\nQ,C\nP,D", want: "P\n  - A\n  - B\n  - D\nQ\n  - C"},
		{name: "one heading for all levels", file: "Task,,Days\nA,,3\n,B,1\n,C,2", want: "A\n  - B &days.1\n  - C &days.2"},
		{name: "indented names", file: "Task,Owner\nA,\n   B,Ann\n C,", want: "A\n  - B @Ann\nC"},
		{name: "one column", file: "Task\nA, b\nC; d", want: "A, b\nC; d"},
		{name: "a task and a person's name", file: "Name,Task\nAnn,A", want: "A\n  \" Name: Ann", notes: "other fields (Name)"},
		{
			name: "German", file: "sep=;\nVorgang;Aufwand (Std.);Verantwortlich;Fällig;Status\nA;12;Meier, Anna / IT;1. März 2027;erledigt\nSumme;12",
			want: "[x] A @Meier @Anna @IT &days.1.5 &due.2027-03-01", notes: "Summe 12",
		},
		{name: "full width", file: "ＷＢＳ,Task,Days,Due\n１,A\n1.1,B,１．５,２０２７／３／１", want: "A\n  - B &days.1.5 &due.2027-03-01"},
		{name: "Japanese", file: "タスク名,担当者,期限,進捗率\n設計,佐藤,2027年3月1日,50%", want: "[~] 設計 @佐藤 &due.2027-03-01"},
		{
			name: "MS Project's", notes: "Kept in descriptions: values that were not understood (Predecessors: 1SS). Left out: lags",
			file: "ID,Name,Duration,Predecessors,Resource Names\n1,A,1 wk?,,Ann[50%];Ben\n2,B,1d 4h,1FS+2 days,\n3,C,M,\"1SS,2\",",
			want: "#a: A @Ann @Ben &days.5\n#b: B &days.1.5 :#a\nC (M) :#b\n  \" Predecessors: 1SS",
		},
		{
			name: "odd values", file: "Task,Days,Due,Status\nA,\"1,250\",soon,so-so\nB,-,n/a,", notes: "Days: 1,250; Due: soon; Status: so-so",
			want: "A\n  \" Days: 1,250\n  \" Due: soon\n  \" Status: so-so\nB",
		},
		{name: "dates that tell", file: "Task,Due\nA,03/04/2027\nB,3/31/27 9:00 AM", want: "A &due.2027-03-04\nB &due.2027-03-31"},
		{name: "dates that do not", file: "Task,Due\nA,5/5/2027\nB,03/04/2027", err: "line 3: nothing tells day from month in 03/04/2027"},
		{name: "dates that disagree", file: "Task,Due\nA,13/1/2027\nB,1/13/2027\nC,1/2/2027", err: "line 4: nothing tells"},
		{name: "a chosen order", file: "Task,Due\nA,03/04/2027", options: foreign.Options{Dates: foreign.DayFirst}, want: "A &due.2027-04-03"},
		{name: "unknown headings", file: "Foo,Bar\nx,A", err: "--column name=B"},
		{
			name: "chosen columns", file: "Task,Bar,Baz\nx,A,y", want: "A\n  \" Task: x", notes: "columns (C Baz)",
			options: foreign.Options{Columns: map[int]foreign.Field{1: foreign.Name, 2: foreign.Ignore}},
		},
		{name: "no such column", file: "Task\nA", options: foreign.Options{Columns: map[int]foreign.Field{26: foreign.Days}}, err: "no column AA"},
		{name: "inches", file: "Task,Days\n5\" pipe,1\n\"B, b\",2", want: "5\" pipe &days.1\nB, b &days.2"},
		{name: "an open quote", file: "Task,Days\n5\" pipe,1\n\"B,2\nC,3", err: `line 3: " is never closed`},
		{name: "a comma too many", file: "Task,Days\nA,1\nB,1,5", err: "line 3: the row has more cells"},
		{name: "a circle", file: "id,parent,name\n1,2,A\n2,3,B\n3,2,C", err: `line 3: "B" is among its own parents`},
		{name: "two parents", file: "Name,Parent\nA,\nA,\nB,A", err: `line 4: "A" names more than one row`},
	})
}

func TestWorkbooks(t *testing.T) {
	book := excelize.NewFile()
	expect.Must(book.NewSheet("Tasks"))
	percent, indented := expect.Must(book.NewStyle(&excelize.Style{NumFmt: 9})), expect.Must(book.NewStyle(&excelize.Style{Alignment: &excelize.Alignment{Indent: 1}}))
	if err := errors.Join(
		book.SetCellStr("Sheet1", "A1", "Read me"),
		book.SetSheetRow("Tasks", "B3", &[]any{"Task", "Days", "Due", "Progress", "Ordered"}),
		book.SetSheetRow("Tasks", "B4", &[]any{"A"}),
		book.SetSheetRow("Tasks", "B5", &[]any{"B", 1.125, time.Date(2027, 4, 3, 0, 0, 0, 0, time.UTC), 1, time.Date(2027, 1, 2, 0, 0, 0, 0, time.UTC)}),
		book.SetCellStyle("Tasks", "E5", "E5", percent), book.SetCellStyle("Tasks", "B5", "B5", indented),
	); err != nil {
		t.Fatal(err)
	}
	file := expect.Must(book.WriteToBuffer()).String()
	run(t, "xlsx", []example{
		{name: "real values", file: file, want: "A\n  - [x] B &days.1.125 &due.2027-04-03\n    \" Ordered: 2027-01-02", notes: "other sheets (Sheet1)"},
		{name: "another sheet", file: file, options: foreign.Options{Sheet: "sheet1"}, want: "Read me", notes: "other sheets (Tasks)"},
		{name: "no such sheet", file: file, options: foreign.Options{Sheet: "X"}, err: `"Tasks"`},
		{name: "cut short", file: file[:len(file)/2], err: "the file is broken"},
		{name: "a sheet cut short", file: repacked(file, func(s string) string { return strings.SplitAfter(s, "</row>")[0] }), err: "sheet2.xml"},
		{name: "a password", file: "\xD0\xCF\x11\xE0", err: "password"},
	})
	bomb := repacked(file, func(s string) string { return s + strings.Repeat(" ", plain.MaxBytes) })
	if _, err := readAs("xlsx", bomb, foreign.Options{}); !errors.Is(err, plain.ErrTooLarge) {
		t.Errorf("an archive that unpacks past the limit gives %v", err)
	}
}

// repacked changes a workbook's second sheet.
func repacked(file string, change func(string) string) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, part := range expect.Must(zip.NewReader(strings.NewReader(file), int64(len(file)))).File {
		var content bytes.Buffer
		expect.Must(content.ReadFrom(expect.Must(part.Open())))
		text := content.String()
		if strings.HasSuffix(part.Name, "sheet2.xml") {
			text = change(text)
		}
		expect.Must(expect.Must(archive.Create(part.Name)).Write([]byte(text)))
	}
	expect.Must(0, archive.Close())
	return out.String()
}

func TestOurWorkbookIsOneToSendOn(t *testing.T) {
	file := written(t, format.All.Named("xlsx"), "All\n - [ ] =1+1\n  - 1.10 &days.1.5 &due.2027-03-31")
	book := expect.Must(excelize.OpenReader(strings.NewReader(file)))
	want := [][]string{
		{"No.", "Task", "Status", "Days", "Due", "Total days", "Days left", "Forecast start", "Forecast end"},
		{"1", "All", "", "", "", "1.5", "1.5", "46447", "46448"},
		{"1.1", "=1+1", "Planned", "", "", "1.5", "1.5", "46447", "46448"},
		{"1.1.1", "1.10", "", "1.5", "46477", "1.5", "1.5", "46447", "46448"},
	}
	if diff := cmp.Diff(want, expect.Must(book.GetRows("Plan", excelize.Options{RawCellValue: true}))); diff != "" {
		t.Error(diff)
	}
	if formula := expect.Must(book.GetCellFormula("Plan", "B3")); formula != "" {
		t.Errorf("a label is the formula %s", formula)
	}
	if panes, level := expect.Must(book.GetPanes("Plan")), expect.Must(book.GetRowOutlineLevel("Plan", 4)); !panes.Freeze || panes.YSplit != 1 || level != 2 {
		t.Errorf("the panes are %+v, and the deepest row's level is %d", panes, level)
	}
}

func TestOurTablesComeBackInEveryLanguage(t *testing.T) {
	const text = `%%! team: 2
[?] > #a: A (S) @ann &k &days.1.125 &start.2027-03-01 &due.2027-03-31 https://e.org
  " Note
  | [ ] B :#a
  | [!] C
    = [~] D
    = [-] E
[/] F
  + [x] G
  - [^] H !!!
`
	defer i18n.Use("en")
	for _, language := range i18n.Languages {
		i18n.Use(language.Code)
		got, err := readAs("xlsx", written(t, format.All.Named("xlsx"), text), foreign.Options{})
		if err != nil || got.Text != text || got.Notes != nil {
			t.Errorf("%s: %v, %v\n%s", language.Code, err, got.Notes, got.Text)
		}
		for _, field := range foreign.Choosable() {
			if read, _ := foreign.FieldOf(field.Label()); read != field && field >= foreign.Name {
				t.Errorf("%s: the heading %q means %v", language.Code, field.Label(), read)
			}
		}
	}
	var file strings.Builder
	expect.Must(format.Write(t.Context(), &file, text, format.Options{Format: format.All.Named("csv"), Semicolons: true}))
	if got := expect.Must(readAs("csv", file.String(), foreign.Options{})); got.Text != text || !strings.Contains(file.String(), "outline;level;") {
		t.Errorf("%s\ngives\n%s", &file, got.Text)
	}
}

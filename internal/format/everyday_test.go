package format_test

import (
	"errors"
	"testing"

	"github.com/xuri/excelize/v2"

	"werkbaum/test/expect"
)

func TestTablesAsTeamsKeepThem(t *testing.T) {
	run(t, "csv", []example{
		{name: "progress as a fraction", file: "Task;Progress\nA;0,5\nB;1\nC;0", want: "[~] A\n[x] B\n[ ] C"},
		{name: "one per cent", file: "Task,Progress\nA,1\nB,100", want: "[~] A\n[x] B"},
		{name: "one per cent with its sign", file: "Task,Progress\nA,1%", want: "[~] A"},
		{
			name: "a column for the unit", file: "Content,Duration,Duration_Unit\nA,120,minute\nB,2,day", notes: "Duration_Unit",
			want: "A &days.0.25\n  \" Duration_Unit: minute\nB &days.2\n  \" Duration_Unit: day",
		},
		{name: "points are no days", file: "Task,Estimate (story points)\nA,8", want: "A\n  \" Estimate (story points): 8", notes: "not understood"},
		{name: "money is no days", file: "Task,Estimate (€)\nA,800", want: "A\n  \" Estimate (€): 800", notes: "not understood"},
		{name: "person months", file: "Task,Effort (PM)\nA,2", want: "A &days.40"},
		{name: "seconds", file: "Task,Duration (sec)\nA,7200", want: "A &days.0.25"},
		{name: "hours and minutes", file: "Task,Hours\nA,1:36\nB,16:00:00", want: "A &days.0.2\nB &days.2"},
		{
			name: "the day it was finished", file: "Completed At,Name\n2027-01-05,A\n,B", notes: "Completed At",
			want: "[x] A\n  \" Completed At: 2027-01-05\nB",
		},
		{
			name: "closed without being done", file: "Summary,Status,Resolution\nA,Done,Won't Do", notes: "Resolution",
			want: "[-] A\n  \" Resolution: Won't Do",
		},
		{name: "two people in words", file: "Task,Owner\nA,Anna and Ben\nB,Ben und Jo\nC,Jo (4711)", want: "A @Anna @Ben\nB @Ben @Jo\nC @Jo"},
		{name: "nobody yet", file: "Task,Owner\nA,TBD\nB,N.N.", want: "A\n  \" Owner: TBD\nB\n  \" Owner: N.N.", notes: "Owner: TBD"},
		{
			name: "surnames first", file: "Task;Owner\nA;Meier, Anna\nB;Roth, Ben\nC;Meier, Anna\nD;",
			want: "A @Meier-Anna\nB @Roth-Ben\nC @Meier-Anna\nD",
		},
		{name: "too few pairs to tell", file: "Task;Owner\nA;Anna, Ben\nB;Al, Cy", want: "A @Anna @Ben\nB @Al @Cy"},
		{name: "pairs that mix", file: "Task;Owner\nA;Anna, Ben\nB;Jo, Ben\nC;Al, Cy", want: "A @Anna @Ben\nB @Jo @Ben\nC @Al @Cy"},
	})
}

func TestNotesAsPeopleTypeThem(t *testing.T) {
	run(t, "md", []example{
		{name: "untidy boxes", file: "- [ X] A\n- [x ] B\n- [✓] C\n- [  ] D\n-[ ] E\n*[x] F", want: "[x] A\n[x] B\n[x] C\n[ ] D\n[ ] E\n[x] F"},
		{name: "a product", file: "- Cut 2*3*4 in *one* go", want: "Cut 2*3*4 in one go"},
		{name: "a tag as a word", file: "- Fix <div> in a <b> bold </b> way", want: "Fix <div> in a bold way"},
		{
			name: "a table of tasks", notes: "other fields (Since)",
			file: "# Road\n\n| **Feature** | Status | Owner | Since |\n|---|:-:|---|---|\n| [A](https://a.org) | ✅ Done | Ann | v1 |\n| `b \\| c` | Not started |\n\nAfter.\n- D",
			want: "Road\n  \" After.\n  - [x] A @Ann https://a.org\n    \" Since: v1\n  - [ ] b | c\n  - D",
		},
		{name: "nothing but that table", file: "| Task | Due |\n|-|-|\n| A | 2027-03-01 |", want: "A &due.2027-03-01"},
		{name: "its dates are not guessed", file: "# P\n| Task | Due |\n|-|-|\n| A | 3/4/2027 |", err: "line 4: nothing tells"},
		{name: "another table", file: "# P\n| Name | Notes |\n|-|-|\n| A | b |", want: "P\n  \" | Name | Notes |\n  \" | A | b |"},
	})
	run(t, "mm", []example{{
		name: "the brace of a summary is no task", want: "P\n  - A\n  - Sum",
		file: `<map><node TEXT="P"><node><hook NAME="FirstGroupNode"/></node><node TEXT="A"/>` +
			`<node><hook NAME="SummaryNode"/><node TEXT="Sum"/></node></node></map>`,
	}})
}

func TestAWorkbookKeepsWhatIsAttachedToItsCells(t *testing.T) {
	book := excelize.NewFile()
	const sheet = "Sheet1"
	if err := errors.Join(
		book.SetSheetRow(sheet, "A1", &[]any{"Task", "Owner", "Days"}),
		book.SetSheetRow(sheet, "A2", &[]any{"A", "Ann", 2}),
		book.SetSheetRow(sheet, "A3", &[]any{"B"}),
		book.SetSheetRow(sheet, "A4", &[]any{"C"}),
		book.MergeCell(sheet, "B2", "B3"),
		book.MergeCell(sheet, "C2", "C3"),
		book.SetCellHyperLink(sheet, "A2", "https://e.org/a", "External"),
		book.SetCellHyperLink(sheet, "B2", "mailto:ann@e.org", "External"),
		book.SetCellHyperLink(sheet, "A3", "Sheet1!A1", "Location"),
		book.AddComment(sheet, excelize.Comment{Cell: "C4", Text: "Ask first"}),
	); err != nil {
		t.Fatal(err)
	}
	run(t, "xlsx", []example{{
		name: "links, notes and merged cells", file: expect.Must(book.WriteToBuffer()).String(),
		want: "A @Ann &days.2 https://e.org/a\n  \" mailto:ann@e.org\nB @Ann\nC\n  \" Ask first",
	}})
}

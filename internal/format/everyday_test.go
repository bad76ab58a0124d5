package format_test

import (
	"errors"
	"strings"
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
			name: "subtotals", file: "Phase;Task;Days\nP;A;1\n;B;2\nP Total;;3\nQ;Total recall;4\n;Subtotal;4\n;Total;7\nAs of May",
			want: "P\n  - A &days.1\n  - B &days.2\nQ\n  - Total recall &days.4\nAs of May", notes: "(P Total 3; Subtotal 4; Total 7)",
		},
		{name: "a parent's days are a sum", file: "WBS,Task,Days\n1,P,3\n1.1,A,1\n1.2,B,2", want: "P\n  - A &days.1\n  - B &days.2"},
		{
			name: "a parent's days are more", file: "WBS,Task,Days\n1,P,10\n1.1,A,1\n1.2,B,", want: "P\n  - A &days.1\n  - B",
			notes: "Left out: days of parents that are not the sum of their parts (P: 10)",
		},
		{
			name: "a run of days is no date", file: "Task;Due\nA;1 to 5 March 2027\nB;Mar 10-12\nC;1-5 March 2027\nD;mar 30/3/27\nE;31-Mar-27", notes: "not understood",
			want: "A\n  \" Due: 1 to 5 March 2027\nB\n  \" Due: Mar 10-12\nC\n  \" Due: 1-5 March 2027\nD &due.2027-03-30\nE &due.2027-03-31",
		},
		{name: "a run of rows is no lag", file: "No.,Task,Depends on\n1,A,\n2,B,1-3", want: "A\nB\n  \" Depends on: 1-3", notes: "Depends on: 1-3"},
		{name: "a number in another spelling", file: "WBS,Task,Depends on\n1.0,A,\n1.1,B,\n2.0,C,1", want: "#a: A\n  - B\nC :#a"},
		{name: "names with their signs", file: "Task,Owner,Tags\nA,@al @bo,#x #y\nB,R&D,high prio", want: "A @al @bo &x &y\nB @R-D &high-prio"},
		{
			name: "a parent's row below its parts", file: "Phase,Task,Days,Owner\nQ,A,2,\nQ,B,3,\nQ,,5,Ben\nQ,C,,",
			want: "Q @Ben\n  - A &days.2\n  - B &days.3\n  - C",
		},
		{name: "a parent in full-width digits", file: "ID,Parent,Task\n1,,A\n2,１,B", want: "A\n  - B"},
	})
}

func TestACommaBetweenNames(t *testing.T) {
	const one, several = "Taken for one person each: ", "Taken for several people each: "
	owners := func(cells ...string) string { return "Task\tOwner\nT\t" + strings.Join(cells, "\nT\t") }
	run(t, "tsv", []example{
		{name: "nothing to go by", file: owners("Meier, Anna"), want: "T @Meier @Anna", notes: several + "Meier, Anna."},
		{name: "nobody is alone", file: owners("Meier, Anna", "Roth, Ben"), want: "T @Meier-Anna\nT @Roth-Ben", notes: one + "Meier, Anna; Roth, Ben."},
		{
			name: "two Annas and a department", file: owners("Meier, Anna", "Roth, Anna", "Kurz, Jo", "IT"),
			want: "T @Meier-Anna\nT @Roth-Anna\nT @Kurz-Jo\nT @IT", notes: one,
		},
		{name: "beside a full name", file: owners("Meier, Anna", "Ben Roth"), want: "T @Meier-Anna\nT @Ben-Roth", notes: one},
		{name: "beside a first name", file: owners("Anna, Ben", "Jo"), want: "T @Anna @Ben\nT @Jo", notes: several + "Anna, Ben."},
		{name: "a list of such names", file: owners("Meier, Anna", "Meier, Anna; Roth, Ben"), want: "T @Meier-Anna\nT @Meier-Anna @Roth-Ben"},
		{name: "two such names", file: owners("Meier, Anna / Roth, Ben"), want: "T @Meier-Anna @Roth-Ben"},
		{name: "also alone", file: owners("Anna, Ben", "Ben"), want: "T @Anna @Ben\nT @Ben"},
		{name: "first here and second there", file: owners("Anna, Ben", "Ben, Jo"), want: "T @Anna @Ben\nT @Ben @Jo"},
		{name: "three", file: owners("Al, Bo, Cy", "Di, Ed and Flo"), want: "T @Al @Bo @Cy\nT @Di @Ed @Flo"},
		{
			name: "full names", file: owners("Al Ax, Bo By", "Cy Cz, Di Da", "Al Ax, Bo By"),
			want: "T @Al-Ax @Bo-By\nT @Cy-Cz @Di-Da\nT @Al-Ax @Bo-By",
		},
		{name: "mail addresses", file: owners("al@e.org, bo@e.org", "Cy Cz <cy@e.org>"), want: "T @al @bo\nT @Cy-Cz"},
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
	run(t, "org", []example{
		{name: "a deadline below a drawer", file: "* A\n:LOGBOOK:\n:END:\nDEADLINE: <2027-03-01 Mon>", want: "A &due.2027-03-01", notes: "drawers"},
		{name: "words beside a deadline", file: "* A\nAsk Bo. DEADLINE: <2027-03-01 Mon>", want: "A &due.2027-03-01\n  \" Ask Bo."},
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

package format_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"werkbaum/internal/format"
	"werkbaum/internal/plan"
)

func TestABranchKeepsItsDatesWithoutItsTasks(t *testing.T) {
	const text = "P\n  - A\n    - #a: One &days.5 @ann\n  - B\n    - Two &days.2 @bo :#a\n"
	write := func(name string) *bytes.Buffer {
		var file bytes.Buffer
		keep := func(*plan.Plan) ([]bool, error) { return []bool{true, true, false, true, false}, nil }
		if _, err := format.Write(t.Context(), &file, text, format.Options{Format: format.Written().Named(name), Today: monday, Keep: keep}); err != nil {
			t.Fatal(err)
		}
		return &file
	}
	_, branch, _ := strings.Cut(write("xml").String(), "<Name>B</Name>")
	if !strings.Contains(branch, "<Start>2027-03-08T08:00:00</Start><Finish>2027-03-09T17:00:00</Finish>") {
		t.Errorf("B is not on 8 and 9 March: %s", branch)
	}
	book, err := excelize.OpenReader(write("xlsx"))
	if err != nil {
		t.Fatal(err)
	}
	rows, err := book.GetRows(book.GetSheetName(0), excelize.Options{RawCellValue: true})
	const march8, march9 = "46454", "46455"
	if err != nil || !slices.Contains(rows[3], march8) || !slices.Contains(rows[3], march9) {
		t.Errorf("B is not on 8 and 9 March: %v, %v", rows, err)
	}
}

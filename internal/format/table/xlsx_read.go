package table

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"werkbaum/internal/format/foreign"
	"werkbaum/internal/plain"
)

// workbook is read here and not by excelize, whose rows end without an error
// where a sheet is broken, and tell neither outline levels nor dates from numbers.
type workbook struct {
	files    *zip.Reader
	sheets   []sheetPart
	texts    []string
	styles   []style
	from1904 bool

	notesRead map[string]bool
}

type sheetPart struct{ name, path string }

// style is what a cell's style says about its value.
type style struct {
	kind   numberKind
	indent int
}

type numberKind int

const (
	plainNumber numberKind = iota
	dateNumber
	hoursNumber
	percentNumber
)

var (
	notAPlaceholder = foreign.Pattern(`"[^"]*"|\\.|\[[^hH\]][^\]]*\]|(?i)general`)
	escapedChar     = foreign.Pattern(`_x[0-9A-Fa-f]{4}_`)
)

// ReadXLSX reads the first sheet that has tasks, or the one that the options name.
func ReadXLSX(s foreign.Source) (*foreign.Outline, error) {
	book, err := openWorkbook(s.Data)
	if err != nil {
		return nil, err
	}
	var chosen *sheet
	var names []string
	name, best := "", -1
	for _, part := range book.sheets {
		// Two known headings leave no doubt, and save reading the other sheets.
		if names = append(names, part.name); s.Sheet == "" && best < 2 || strings.EqualFold(s.Sheet, part.name) {
			cells, err := book.sheet(part.path)
			if err != nil {
				return nil, err
			}
			if _, known := findHeader(cells.rows); known > best && (len(cells.rows) > 0 || s.Sheet != "") {
				chosen, name, best = cells, part.name, known
			}
		}
	}
	if chosen == nil && s.Sheet != "" {
		return nil, fmt.Errorf("there is no sheet %q: use one of %q", s.Sheet, names)
	}
	o, err := read(cmp.Or(chosen, &sheet{}), s.Options)
	o.Sheet, o.Sheets = name, names
	for _, other := range names {
		if other != name {
			o.Note(foreign.Sheets, other)
		}
	}
	return o, err
}

func openWorkbook(data []byte) (*workbook, error) {
	if bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0")) {
		return nil, &foreign.Problem{Cause: foreign.Protected}
	}
	files, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, &foreign.Problem{Cause: foreign.Broken, Subject: err.Error()}
	}
	// Package zip fails if a file is longer than it claims here.
	room := uint64(plain.MaxBytes)
	for _, file := range files.File {
		if file.UncompressedSize64 > room {
			return nil, plain.ErrTooLarge
		}
		room -= file.UncompressedSize64
	}
	b := &workbook{files: files, notesRead: map[string]bool{}}
	targets := map[string]string{}
	if err := b.walk("xl/_rels/workbook.xml.rels", "Relationships", func(_ *foreign.XML, e xml.StartElement) {
		target := foreign.Attribute(e, "Target")
		if !path.IsAbs(target) {
			target = path.Join("/xl", target)
		}
		targets[foreign.Attribute(e, "Id")], targets[path.Base(foreign.Attribute(e, "Type"))] = target[1:], target[1:]
	}); err != nil {
		return nil, err
	}
	taken := map[string]bool{} // many sheets in one file would get round the limit
	return b, cmp.Or(b.walk("xl/workbook.xml", "workbook", func(_ *foreign.XML, e xml.StartElement) {
		if e.Name.Local == "workbookPr" {
			b.from1904, _ = strconv.ParseBool(foreign.Attribute(e, "date1904"))
		} else if target := targets[foreign.Attribute(e, "id")]; e.Name.Local == "sheet" && !taken[target] && !strings.Contains(target, "chartsheet") {
			b.sheets, taken[target] = append(b.sheets, sheetPart{foreign.Attribute(e, "name"), target}), true
		}
	}), b.walk(targets["sharedStrings"], "sst", func(x *foreign.XML, e xml.StartElement) {
		if e.Name.Local == "si" {
			b.texts = append(b.texts, richText(x))
		}
	}), b.readStyles(targets["styles"]))
}

// walk visits the elements of a file in the archive. visit may read an element to its end.
func (b *workbook) walk(name, root string, visit func(*foreign.XML, xml.StartElement)) error {
	if name == "" {
		return nil
	}
	data, err := fs.ReadFile(b.files, name)
	var x *foreign.XML
	if err == nil {
		x, err = foreign.Source{Data: data}.XML(root, "XLSX")
	}
	if err == nil {
		for token := x.Next(); token != nil; token = x.Next() {
			if start, ok := token.(xml.StartElement); ok {
				visit(x, start)
			}
		}
		err = x.Err()
	}
	if problem, ok := errors.AsType[*foreign.Problem](err); ok && problem.Cause == foreign.Broken {
		err = errors.New(problem.Subject) // its line would be taken for a row
	}
	if err != nil {
		return &foreign.Problem{Cause: foreign.Broken, Subject: fmt.Sprintf("%s: %v", foreign.Excerpt(name), err)}
	}
	return nil
}

func (b *workbook) readStyles(name string) error {
	kinds := map[string]numberKind{"9": percentNumber, "10": percentNumber, "20": hoursNumber, "21": hoursNumber, "46": hoursNumber}
	for id := range strings.FieldsSeq("14 15 16 17 22 27 28 29 30 31 36 50 51 52 53 54 57 58") {
		kinds[id] = dateNumber
	}
	ofCells := false
	return b.walk(name, "styleSheet", func(_ *foreign.XML, e xml.StartElement) {
		switch name := e.Name.Local; {
		case name == "numFmt" && len(b.styles) == 0:
			kinds[foreign.Attribute(e, "numFmtId")] = kindOf(foreign.Attribute(e, "formatCode"))
		case name == "cellXfs", name == "cellStyleXfs", name == "dxfs":
			ofCells = name == "cellXfs"
		case name == "xf" && ofCells:
			b.styles = append(b.styles, style{kind: kinds[foreign.Attribute(e, "numFmtId")]})
		case name == "alignment" && ofCells && len(b.styles) > 0:
			b.styles[len(b.styles)-1].indent, _ = strconv.Atoi(foreign.Attribute(e, "indent"))
		}
	})
}

func kindOf(formatCode string) numberKind {
	switch code := strings.ToLower(notAPlaceholder().ReplaceAllString(formatCode, "")); {
	case strings.ContainsAny(code, "dy"):
		return dateNumber
	case strings.Contains(code, "h"):
		return hoursNumber
	case strings.Contains(code, "%"):
		return percentNumber
	}
	return plainNumber
}

// richText joins the runs of a text, without the readings that Japanese has above it.
func richText(x *foreign.XML) string {
	var text strings.Builder
	inText, inReading := false, false
	for token := range x.Inside {
		switch token := token.(type) {
		case xml.StartElement:
			inReading = inReading || token.Name.Local == "rPh"
			inText = !inReading && (token.Name.Local == "t" || token.Name.Local == "v")
		case xml.EndElement:
			inText, inReading = false, inReading && token.Name.Local != "rPh"
		case xml.CharData:
			if inText {
				text.Write(token)
			}
		}
	}
	if !strings.Contains(text.String(), "_x") {
		return text.String()
	}
	return escapedChar().ReplaceAllStringFunc(text.String(), func(found string) string {
		code, _ := strconv.ParseUint(found[2:6], 16, 16)
		return string(rune(code))
	})
}

func (b *workbook) sheet(name string) (*sheet, error) {
	s := &sheet{workbook: true, attached: attached{links: map[int][]string{}, notes: map[int][]string{}}}
	var row line
	var tooLarge error
	endRow := func() {
		if tooLarge == nil {
			tooLarge = s.add(row)
		}
	}
	next := 0 // the column of a cell that names none
	err := b.walk(name, "worksheet", func(x *foreign.XML, e xml.StartElement) {
		switch e.Name.Local {
		case "row":
			endRow()
			number, _ := strconv.Atoi(foreign.Attribute(e, "r"))
			row, next = line{number: max(number, row.number+1), cells: row.cells[:0]}, 0
			if level := foreign.Attribute(e, "outlineLevel"); level != "" {
				row.group, _ = strconv.Atoi(level)
			}
		case "hyperlink", "mergeCell":
			s.take(e)
		case "c":
			if column, err := excelize.ColumnNameToNumber(strings.TrimRight(foreign.Attribute(e, "r"), "0123456789")); err == nil {
				next = max(next, column-1)
			}
			if text, indent := b.value(e, richText(x)); strings.TrimSpace(text) != "" && tooLarge == nil {
				row.cells = append(append(row.cells, make([]string, next-len(row.cells))...), text)
				row.indent = max(row.indent, indent)
			}
			next++
		}
	})
	endRow()
	return s, cmp.Or(err, tooLarge, s.follow(b, name))
}

// value spells a cell so that no language can misread it.
func (b *workbook) value(cell xml.StartElement, stored string) (text string, indent int) {
	var s style
	if index, err := strconv.Atoi(cmp.Or(foreign.Attribute(cell, "s"), "0")); err == nil && 0 <= index && index < len(b.styles) {
		s = b.styles[index]
	}
	kind := cmp.Or(foreign.Attribute(cell, "t"), "n")
	if stored == "" || kind != "n" && kind != "s" && kind != "b" {
		return stored, s.indent
	}
	number, err := strconv.ParseFloat(strings.TrimSpace(stored), 64)
	spell := func(number float64) string { return strconv.FormatFloat(math.Round(number*1e6)/1e6, 'f', -1, 64) }
	switch {
	case err != nil:
		return stored, 0
	case kind == "s" && 0 <= number && number < float64(len(b.texts)):
		return b.texts[int(number)], s.indent
	case kind == "s":
		return "#REF!", 0
	case kind == "b":
		return strconv.FormatBool(number != 0), 0
	case s.kind == percentNumber:
		return spell(100*number) + "%", 0
	case s.kind == hoursNumber:
		return spell(24*number) + "h", 0
	case s.kind == dateNumber:
		if moment, err := excelize.ExcelDateToTime(number, b.from1904); err == nil {
			return moment.Format("2006-01-02"), 0
		}
	}
	return spell(number), 0
}

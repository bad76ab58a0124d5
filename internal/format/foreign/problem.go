package foreign

import "fmt"

// Cause is why a file gives no plan.
type Cause int

// The causes, with what Problem.Subject is for each.
const (
	Broken        Cause = iota // what the parser says
	Unclosed                   // what opens and is never closed
	OtherContent               // what the file holds instead
	Unsupported                // the ending; WayOut is a format to save it as
	TooManyCells               // the first cell that has no column
	AmbiguousDate              // the date
	AmbiguousRow               // what a parent or a dependency names
	OwnAncestor                // the row's name
	BadBytes                   // the encoding
	NoNodes
	NoNameColumn
	Protected
)

// Problem refuses a file.
type Problem struct {
	Line    int // or row; 0 if it is about the whole file
	Cause   Cause
	Subject string
	WayOut  string
}

func (p *Problem) Error() string {
	message := p.cause()
	if p.Line > 0 {
		message = fmt.Sprintf("line %d: %s", p.Line, message)
	}
	if p.Option() != "" {
		message += ": use an option such as " + p.Option()
	}
	return message
}

// Option is an example of what helps on the command line, if anything does.
func (p *Problem) Option() string {
	return map[Cause]string{
		NoNodes: "--from werkbaum", NoNameColumn: "--column name=B",
		AmbiguousDate: "--dates dmy|mdy", BadBytes: "--encoding windows-1252",
	}[p.Cause]
}

func (p *Problem) cause() string {
	switch p.Cause {
	case Unclosed:
		return fmt.Sprintf("%s is never closed", p.Subject)
	case OtherContent:
		return fmt.Sprintf("this holds %s, but only %s can be read", p.Subject, p.WayOut)
	case Unsupported:
		return fmt.Sprintf("%s files cannot be read: save it as %s in its own program", p.Subject, p.WayOut)
	case Protected:
		return "the workbook has a password, or is an old XLS file: save it as XLSX without a password"
	case NoNodes:
		return "found nothing to make a node of"
	case NoNameColumn:
		return "no heading tells which column has the tasks' names"
	case TooManyCells:
		return fmt.Sprintf("the row has more cells than the header, from %q on: put a cell that holds the separator in quotes", p.Subject)
	case AmbiguousDate:
		return fmt.Sprintf("nothing tells day from month in %s", p.Subject)
	case AmbiguousRow:
		return fmt.Sprintf("%q names more than one row", p.Subject)
	case OwnAncestor:
		return fmt.Sprintf("%q is among its own parents", p.Subject)
	case BadBytes:
		return fmt.Sprintf("not %s text", p.Subject)
	}
	return "the file is broken: " + p.Subject
}

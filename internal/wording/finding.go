package wording

import "werkbaum/internal/notation"

// Finding is a warning for a program to read. Lines and columns count from 1,
// columns in characters, and the end is not included. For the plan as a whole
// all four are 0.
type Finding struct {
	File      string        `json:"file,omitempty"`
	Line      int           `json:"line"`
	Column    int           `json:"column"`
	EndLine   int           `json:"endLine"`
	EndColumn int           `json:"endColumn"`
	Code      notation.Code `json:"code"`
	Message   string        `json:"message"`
}

// Findings words the warnings of a text. The list is never nil.
func Findings(text string, warnings []notation.Warning) []Finding {
	findings, positions := make([]Finding, len(warnings)), notation.NewPositions(text, nil)
	place := func(offset int) (line, column int) {
		line, column = positions.At(offset)
		return line + 1, column + 1
	}
	for i, w := range warnings {
		f := &findings[i]
		f.Code, f.Message = w.Code, Warning(w)
		if w.Line > 0 {
			f.Line, f.Column = place(w.Start)
			f.EndLine, f.EndColumn = place(w.End)
		}
	}
	return findings
}

package format

import (
	"werkbaum/internal/export"
	"werkbaum/internal/format/planjson"
	"werkbaum/internal/format/table"
)

// All is the table of formats, in the order of menus, help and manual.
var All = List{
	{Name: "svg", Title: "SVG", Kind: Picture, write: picture(export.SVG)},
	{Name: "png", Title: "PNG", Kind: Picture, Binary: true, write: picture(export.PNG)},
	{Name: "pdf", Title: "PDF", Kind: Picture, Binary: true, Paged: true, write: picture(export.PDF), choices: papers},

	{Name: "csv", Title: "CSV", Kind: Table, write: data(table.WriteCSV)},
	{Name: "json", Title: "JSON", Kind: Table, write: data(planjson.Write)},

	{Name: "werkbaum", Title: "Werkbaum", Kind: Notation, write: notationText},
}

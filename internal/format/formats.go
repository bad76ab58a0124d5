package format

import (
	"werkbaum/internal/export"
	"werkbaum/internal/format/freeplane"
	"werkbaum/internal/format/markdown"
	"werkbaum/internal/format/mermaid"
	"werkbaum/internal/format/msproject"
	"werkbaum/internal/format/opml"
	"werkbaum/internal/format/org"
	"werkbaum/internal/format/planjson"
	"werkbaum/internal/format/plantuml"
	"werkbaum/internal/format/table"
)

// All is the table of formats, in the order of menus, help and manual.
var All = List{
	{Name: "svg", Title: "SVG", Kind: Picture, write: picture(export.SVG)},
	{Name: "png", Title: "PNG", Kind: Picture, Binary: true, write: picture(export.PNG)},
	{Name: "pdf", Title: "PDF", Kind: Picture, Binary: true, Paged: true, write: picture(export.PDF)},
	{Name: "html", Title: "HTML", Kind: Picture, write: webPage},

	{
		Name: "xlsx", Also: []string{"xlsm"}, Title: "Excel", Kind: Table, Binary: true, Holds: Everything,
		read: table.ReadXLSX, write: scheduled(table.WriteXLSX), preview: table.PreviewXLSX,
	},
	{Name: "csv", Title: "CSV", Kind: Table, Holds: Everything, read: table.ReadCSV, write: separated(','), choices: separators},
	{Name: "tsv", Title: "TSV", Kind: Table, Holds: Everything, read: table.ReadCSV, write: separated('\t'), choices: notInMenu},
	{
		Name: "xml", Also: []string{"mspdi"}, Title: "MS Project XML", Kind: Table,
		Holds: Descriptions | Links | Ticks | Days | People | Dates | Dependencies | Roots,
		read:  msproject.Read, write: scheduled(msproject.Write),
	},
	{Name: "json", Title: "JSON", Kind: Table, write: data(planjson.Write)},

	{
		Name: "md", Also: []string{"markdown"}, Title: "Markdown", Kind: Outline, Holds: Descriptions | Links | Ticks | Roots,
		read: markdown.Read, write: data(markdown.Write),
	},
	{Name: "org", Title: "Org", Kind: Outline, read: org.Read},
	{Name: "opml", Title: "OPML", Kind: Outline, Holds: Everything &^ Settings, read: opml.Read, write: data(opml.Write)},
	{
		Name: "mm", Also: []string{"freeplane", "freemind"}, Title: "Freeplane", Kind: Outline, Holds: Everything &^ (Settings | Roots),
		read: freeplane.Read, write: data(freeplane.Write),
	},
	{
		Name: "puml", Also: []string{"plantuml", "pu", "iuml"}, Title: "PlantUML", Kind: Outline, Holds: Links | Ticks | Statuses,
		read: plantuml.Read, write: data(plantuml.Write),
	},
	{
		Name: "mmd", Also: []string{"mermaid"}, Title: "Mermaid", Kind: Outline, Holds: Ticks | Statuses,
		read: mermaid.Read, write: data(mermaid.Write),
	},

	{Name: "werkbaum", Title: "Werkbaum", Kind: Notation, Holds: Everything, write: notationText},
}

// waysOut has the endings that people will try and we do not read, each with a
// format that its program can save.
var waysOut = map[string]string{
	".mpp": "XML", ".mpt": "XML", ".mpx": "XML", ".pod": "XML", ".gan": "MS Project XML", ".planner": "MS Project XML",
	".oplx": "MS Project XML", ".xer": "MS Project XML", ".xmind": "Markdown / OPML", ".mmap": "OPML", ".mindnode": "OPML",
	".itmz": "OPML", ".ooutline": "OPML", ".xls": "XLSX", ".xlsb": "XLSX", ".ods": "XLSX", ".numbers": "XLSX",
	".docx": "Markdown", ".odt": "Markdown",
}

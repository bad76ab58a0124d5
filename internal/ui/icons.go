package ui

import "fyne.io/fyne/v2"

// icon makes a resource from an outline on a grid of 24. Fyne colours fills only, so there are no strokes.
func icon(name, outline string) fyne.Resource {
	svg := `<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24"><path d="` + outline + `"/></svg>`
	return fyne.NewStaticResource(name+".svg", []byte(svg))
}

var (
	layoutIcon = icon("layout", "M8 2h8v4H8zM11.3 6h1.4v2H18v2h-1.4v-.6H7.4v.6H6V8h5.3z"+
		"M3 10h8v3H3zM5 14.5h6v3H5zM5 19h6v3H5zM13 10h8v3h-8zM15 14.5h6v3h-6z")
	pathIcon = icon("path", "M5 15a3 3 0 1 1 0 6 3 3 0 0 1 0-6zM12 9a3 3 0 1 1 0 6 3 3 0 0 1 0-6zM19 3a3 3 0 1 1 0 6 3 3 0 0 1 0-6z"+
		"M4.4 17.3l14-12 1.2 1.4-14 12z")
	dependencyIcon = icon("dependency", "M3 18h2v3H3zM3.3 13l2 .4-.3 3H3zM5.4 8.6L7 9.9 5.8 12l-1.9-.7z"+
		"M9.5 6.2l.5 1.9-1.9.9-1.2-1.5zM11.5 6H15V2.5L21 7l-6 4.5V8h-3.5z")
	filterIcon  = icon("filter", "M3 4h18l-7 9v6l-4 2v-8z")
	windowIcon  = icon("window", "M4 4h7v2H6v12h12v-5h2v7H4zM14 3h7v7h-2V6.4l-7 7-1.4-1.4 7-7H14z")
	stationIcon = icon("station", "M18 8a4 4 0 1 1 0 8 4 4 0 0 1 0-8zM2 11h5V7l6 5-6 5v-4H2z")
)

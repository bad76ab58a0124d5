//go:build cgo

// Empty is the least Fyne window that answers a key, as large as Werkbaum's.
// What it costs is what the toolkit and the display cost.
package main

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
)

func main() {
	app.SetMetadata(fyne.AppMetadata{ID: "org.werkbaum.Empty", Release: true, Migrations: map[string]bool{"fyneDo": true}})
	application := app.New()
	// As in Werkbaum: with this hook, Run may never return.
	application.Lifecycle().(interface{ SetOnStoppedHookExecuted(func()) }).SetOnStoppedHookExecuted(nil)
	window := application.NewWindow("Empty")
	mark := canvas.NewRectangle(color.Black)
	mark.Move(fyne.NewPos(200, 300))
	mark.Resize(fyne.NewSize(8, 16))
	window.Canvas().SetOnTypedKey(func(*fyne.KeyEvent) {
		mark.Move(fyne.NewPos(410-mark.Position().X, 300))
		mark.Refresh()
	})
	window.SetContent(container.NewWithoutLayout(mark))
	window.Resize(fyne.NewSize(1240, 780))
	window.ShowAndRun()
}

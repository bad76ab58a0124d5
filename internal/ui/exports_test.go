package ui

import (
	"testing"

	"fyne.io/fyne/v2"

	"werkbaum/internal/format"
	"werkbaum/internal/live/livetest"
	"werkbaum/internal/workspace"
)

func TestThePreviewEndsWithWhatWasAskedForLast(t *testing.T) {
	r, p := newRig(t, newProfile(t, "Roof")), newExportPreview()
	var shown []string
	for _, name := range []string{"pdf", "html", "xlsx", "csv"} {
		p.show("Roof", format.Options{Format: format.All.Named(name)}, func(float64, error) { shown = append(shown, name) })
	}
	r.until("the preview", func() bool { return !p.drawing })
	if len(shown) != 1 || shown[0] != "csv" || p.image.Image.Bounds().Dx() < 100 {
		t.Errorf("it showed %v, in %v", shown, p.image.Image.Bounds())
	}
}

func TestEveryExportHasAPreview(t *testing.T) {
	for _, choice := range format.Choices() {
		short, _, err := format.Preview(t.Context(), "Roof", choice.Options)
		long, _, _ := format.Preview(t.Context(), "Roof\n  - Tiles\n  - Gutter", choice.Options)
		if err != nil || short == nil || short.Len() == 0 || choice.Options.Format.Binary && long.Len() <= short.Len() {
			t.Errorf("%s shows nothing of the plan: %v", choice.Label, err)
		}
	}
}

func TestPicturesFromADarkWindowAreLight(t *testing.T) {
	r := newRig(t, newProfile(t, "Roof"))
	r.run("Dark")
	r.until("a dark diagram", func() bool { return r.panes.diagram.Options().Dark })
	for _, name := range []string{"png", "svg", "pdf"} {
		if (exports{diagram: r.panes.diagram}).asShown(format.Options{Format: format.All.Named(name)}).Picture.Dark {
			t.Errorf("%s is dark", name)
		}
	}
}

func TestAWindowCopiesAndReadsTheLinkThatOnlyReads(t *testing.T) {
	address := livetest.Start(t).Share("Plan", "Shed\n  - Door")
	r := newRig(t, newProfile(t, "Roof"))
	r.documents.open(workspace.Location(address.Link()))
	r.until("the shared plan", r.front.isShared)
	r.settle()
	r.run("Copy Read-Only Link")
	link := fyne.CurrentApp().Clipboard().Content()
	if link != address.ReadLink() {
		t.Fatalf("it copied %q", link)
	}
	r.run("Join")
	r.typeText(link + "\n")
	r.until("the band", func() bool { return r.sharing().onlyReadBand() != nil })
	if text := r.Workspace.Buffer().String(); text != "Shed\n  - Door" || r.front.state.Name != "Shed" || r.front.isShared() {
		t.Errorf("%q has %q", r.front.state.Name, text)
	}
}

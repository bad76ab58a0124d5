package editor

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/paint"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
	"werkbaum/internal/ui/kit"
)

// In Fyne's units.
const (
	legendMargin = 12
	legendRow    = 20
	legendGap    = 10
	legendHeight = 11*legendRow + 2*legendMargin
)

type legendEntry struct{ sample, meaning string }

type legendGroup struct {
	title   string
	entries []legendEntry
}

func legendGroups() []legendGroup {
	return []legendGroup{
		{i18n.T("editor.legend.statuses"), []legendEntry{
			{"[?]", i18n.T("editor.legend.idea")}, {"[ ]", i18n.T("editor.legend.planned")}, {"[!]", i18n.T("editor.legend.high_risk")},
			{"[~]", i18n.T("editor.legend.in_progress")}, {"[/]", i18n.T("editor.legend.skeleton")}, {"[x]", i18n.T("editor.legend.done")},
			{"[^]", i18n.T("editor.legend.production")}, {"[-]", i18n.T("editor.legend.discarded")},
		}},
		{i18n.T("editor.legend.structure"), []legendEntry{
			{"-", i18n.T("editor.legend.all_of")}, {"+", i18n.T("editor.legend.optional")}, {"|", i18n.T("editor.legend.any_of")},
			{"= ", i18n.T("editor.legend.exactly_one")}, {"> ", i18n.T("editor.legend.folded")}, {"< ", i18n.T("editor.legend.unfolded")},
			{"!!!", i18n.T("editor.legend.focus")}, {`\`, i18n.T("editor.legend.continuation")},
		}},
		{i18n.T("editor.legend.facts"), []legendEntry{
			{"(M)", i18n.T("editor.legend.size")}, {"@mira", i18n.T("editor.legend.person")}, {"&web", i18n.T("editor.legend.keyword")},
			{"#pay", i18n.T("editor.legend.node_id")}, {"#.card", i18n.T("editor.legend.short_id")}, {":#a,#b", i18n.T("editor.legend.dependencies")},
			{"https://x.org", i18n.T("editor.legend.link")},
			{`" …`, i18n.T("editor.legend.quote")}, {"---", i18n.T("editor.legend.separator")}, {"%% …", i18n.T("editor.legend.comment")},
		}},
	}
}

// Legend is a panel that explains the notation, in as many columns as fit. It
// is meant to fold out below the text, and scrolls if it has too little room.
type Legend struct {
	widget.BaseWidget
	painter *paint.Painter
	sheet   *canvas.Raster
	placed  []placedGroup
}

// placedGroup is a group with its corner and the x of its meanings.
type placedGroup struct {
	legendGroup
	at       fyne.Position
	meanings float32
}

var (
	sampleFont  = scene.Font{Face: scene.Mono, Size: kit.SmallSize}
	meaningFont = scene.Font{Face: scene.Regular, Size: kit.SmallSize}
	titleFont   = scene.Font{Face: scene.Bold, Size: kit.SmallSize}
)

// NewLegend returns the panel.
func NewLegend() *Legend {
	l := &Legend{painter: paint.New()}
	l.sheet = canvas.NewRaster(l.frame)
	l.sheet.ScaleMode = canvas.ImageScalePixels
	l.ExtendBaseWidget(l)
	return l
}

// flow places the groups from left to right, row after row, and returns the size of all.
func (l *Legend) flow(width float32) (size fyne.Size) {
	l.placed = nil
	at := fyne.NewPos(legendMargin, legendMargin)
	for _, group := range legendGroups() {
		var samples, meanings float32
		for _, entry := range group.entries {
			samples = max(samples, typeset.Width(entry.sample, sampleFont)+legendGap)
			meanings = max(meanings, typeset.Width(entry.meaning, meaningFont))
		}
		needs := max(samples+meanings, typeset.Width(group.title, titleFont))
		if at.X > legendMargin && at.X+needs+legendMargin > width {
			at = fyne.NewPos(legendMargin, size.Height)
		}
		l.placed = append(l.placed, placedGroup{group, at, at.X + samples})
		size = size.Max(fyne.NewSize(at.X+needs+legendMargin, at.Y+float32(1+len(group.entries))*legendRow+legendMargin))
		at.X += needs + 2*legendMargin
	}
	return size
}

func (l *Legend) frame(width, height int) image.Image {
	dst := image.NewRGBA(image.Rect(0, 0, width, height))
	colors, scale := currentScheme(), pixelScale(l)
	paint.Fill(dst, dst.Rect, colors.lockedPaper)
	write := func(text string, font scene.Font, ink color.NRGBA, x, top float32) {
		font.Size *= scale
		l.painter.Text(dst, text, paint.Pen{Font: font, Color: ink}, float32(round(x*scale)), round((top+legendRow*0.7)*scale))
	}
	for _, group := range l.placed {
		write(group.title, titleFont, colors.text, group.at.X, group.at.Y)
		for i, entry := range group.entries {
			top := group.at.Y + float32(i+1)*legendRow
			tokens, _ := notation.State{}.Tokens(nil, entry.sample)
			for _, token := range tokens {
				x := group.at.X + typeset.Width(entry.sample[:token.Start], sampleFont)
				write(entry.sample[token.Start:token.End], sampleFont, colors.ink(token), x, top)
			}
			write(entry.meaning, meaningFont, colors.text, group.meanings, top)
		}
	}
	return dst
}

// CreateRenderer implements fyne.Widget.
func (l *Legend) CreateRenderer() fyne.WidgetRenderer {
	scroll := container.NewScroll(l.sheet)
	return kit.NewRenderer(func() fyne.Size { return fyne.NewSize(160, legendHeight) }, func() []fyne.CanvasObject {
		l.sheet.SetMinSize(l.flow(l.Size().Width))
		return []fyne.CanvasObject{kit.Place(scroll, fyne.Position{}, l.Size())}
	})
}

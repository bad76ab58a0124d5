package layout

import (
	"werkbaum/internal/notation"
	"werkbaum/internal/scene"
)

// Swatch is the colours of a status.
type Swatch struct {
	Fill, Border scene.Color
	Ink          scene.Color // of its glyph
}

// Palette is the colours of the diagram in one theme.
type Palette struct {
	Background scene.Color
	Text       scene.Color
	Faint      scene.Color // dimmed labels, ids and small marks
	AllOf      scene.Color
	Choice     scene.Color
	Dependency scene.Color
	Accent     scene.Color
	OnAccent   scene.Color // also on Warning
	Warning    scene.Color
	Late       scene.Color
	Pill       scene.Color // behind a person's name
	Selected   scene.Color // the caret's node and its dependencies
	Focus      scene.Color // the accent as a glow
	Fresh      scene.Color // the yellow glow
	Arrived    scene.Color // what has just changed from outside
	Found      scene.Color // what a search finds

	statuses, dimmed [notation.StatusDiscarded + 1]Swatch
}

func swatch(fill, border, ink uint32) Swatch {
	return Swatch{scene.RGB(fill), scene.RGB(border), scene.RGB(ink)}
}

var light = Palette{
	Background: scene.RGB(0xFFFFFF), Text: scene.RGB(0x243447), Faint: scene.RGB(0x566576),
	AllOf: scene.RGB(0x41556E), Choice: scene.RGB(0x6B7A8C), Dependency: scene.RGB(0x4F86B8),
	Accent: scene.RGB(0x0F766E), OnAccent: scene.RGB(0xFFFFFF), Warning: scene.RGB(0xB45309), Late: scene.RGB(0xC62828),
	Pill:     scene.RGB(0xF0F3F7),
	Selected: scene.RGB(0x2563EB), Focus: scene.RGB(0x14C8B4), Fresh: scene.RGB(0xFACC15), Found: scene.RGB(0xC026D3),
	Arrived: scene.RGB(0x22C55E),
	statuses: [...]Swatch{
		notation.StatusNone:       swatch(0xFFFFFF, 0x6B7A8C, 0x566576),
		notation.StatusIdea:       swatch(0xEBEDEF, 0xA2ABB5, 0x5F6B78),
		notation.StatusPlanned:    swatch(0xEBE4F6, 0xA991D4, 0x7455B3),
		notation.StatusHighRisk:   swatch(0xFFE5CC, 0xF97316, 0xC2500A),
		notation.StatusInProgress: swatch(0xFADDE4, 0xD897A8, 0xB24A69),
		notation.StatusSkeleton:   swatch(0xFBF2CE, 0xD9BE63, 0x8F7110),
		notation.StatusDone:       swatch(0xDCF1DE, 0x86C293, 0x2F8447),
		notation.StatusProduction: swatch(0xDBEAF8, 0x85ACD7, 0x356FB0),
		notation.StatusDiscarded:  swatch(0xF1F2F4, 0xB3BAC2, 0x6B7480),
	},
}.withDimmed()

var dark = Palette{
	Background: scene.RGB(0x161C24), Text: scene.RGB(0xE9EEF4), Faint: scene.RGB(0xA9B5C3),
	AllOf: scene.RGB(0x8497AE), Choice: scene.RGB(0x7D8B9C), Dependency: scene.RGB(0x6A9CCB),
	Accent: scene.RGB(0x3CC5B5), OnAccent: scene.RGB(0x0B1F1D), Warning: scene.RGB(0xF5A950), Late: scene.RGB(0xFF8A80),
	Pill:     scene.RGB(0x252E3A),
	Selected: scene.RGB(0x7DB1FF), Focus: scene.RGB(0x3CC5B5), Fresh: scene.RGB(0xFACC15), Found: scene.RGB(0xE879F9),
	Arrived: scene.RGB(0x4ADE80),
	statuses: [...]Swatch{
		notation.StatusNone:       swatch(0x161C24, 0x8592A2, 0xA9B5C3),
		notation.StatusIdea:       swatch(0x2D343D, 0x66717E, 0xAAB4C0),
		notation.StatusPlanned:    swatch(0x342C4E, 0x8069B5, 0xBFA9EE),
		notation.StatusHighRisk:   swatch(0x4D2D14, 0xF08030, 0xFFAB6B),
		notation.StatusInProgress: swatch(0x4A2935, 0xB0647B, 0xF2A2B9),
		notation.StatusSkeleton:   swatch(0x40381A, 0xA58D3A, 0xE8CE72),
		notation.StatusDone:       swatch(0x1F3C29, 0x4F9262, 0x8ED6A0),
		notation.StatusProduction: swatch(0x1E3550, 0x4C7DB3, 0x92BEF0),
		notation.StatusDiscarded:  swatch(0x20262E, 0x5C6672, 0x98A2AE),
	},
}.withDimmed()

// Colors returns the light or the dark palette, which must not be changed.
func Colors(isDark bool) *Palette {
	if isDark {
		return &dark
	}
	return &light
}

// Status returns the colours of a status.
func (p *Palette) Status(status notation.Status) Swatch { return p.statuses[status] }

// withDimmed adds the paler swatches. They are opaque, since lines run behind nodes.
func (p Palette) withDimmed() Palette {
	for status, s := range p.statuses {
		p.dimmed[status] = Swatch{scene.Mix(s.Fill, p.Background, 0.62), p.dim(s.Border), scene.Mix(s.Ink, p.Background, 0.18)}
	}
	return p
}

// dim is the colour of a line that belongs to a dimmed node.
func (p *Palette) dim(c scene.Color) scene.Color { return scene.Mix(c, p.Background, 0.5) }

// Pale is a colour with a share of the background mixed in.
func (p *Palette) Pale(c scene.Color, share float32) scene.Color {
	return scene.Mix(c, p.Background, share)
}

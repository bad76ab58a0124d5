package editor

import (
	"image/color"

	"werkbaum/internal/notation"
	"werkbaum/internal/scene"
	"werkbaum/internal/ui/kit"
)

// scheme is the colours of the text. Every ink has a contrast of 4.5:1 on every
// ground that can lie behind it.
type scheme struct {
	// Inks.
	text, quiet, sign, id, estimate, person, keyword, link, prose, alert color.NRGBA
	idea, planned, risk, started, skeleton, done, production             color.NRGBA
	// Grounds, all opaque.
	paper, lockedPaper, currentLine, selection, idleSelection, match, warned, added, removed color.NRGBA

	guide, caret, thumb color.NRGBA
}

var lightScheme = scheme{
	text: scene.RGB(0x243447), quiet: scene.RGB(0x546375), sign: scene.RGB(0x0B6A63), id: scene.RGB(0x1D56B8),
	estimate: scene.RGB(0x0B6A63), person: scene.RGB(0x8E2F9E), keyword: scene.RGB(0x7C5608), link: scene.RGB(0x1D56B8),
	prose: scene.RGB(0x46624A), alert: scene.RGB(0x9C4306),
	idea: scene.RGB(0x546375), planned: scene.RGB(0x6843B5), risk: scene.RGB(0xA63C00), started: scene.RGB(0xAE2A56),
	skeleton: scene.RGB(0x745C00), done: scene.RGB(0x1B6D32), production: scene.RGB(0x1B5FA0),

	paper: scene.RGB(0xFFFFFF), lockedPaper: scene.RGB(0xF6F7F9), currentLine: scene.RGB(0xF0F4F7),
	selection: scene.RGB(0xC4E6E2), idleSelection: scene.RGB(0xDCE2E8), match: scene.RGB(0xFCE99B),
	warned: scene.RGB(0xFEF3E2), added: scene.RGB(0xDDF4E2), removed: scene.RGB(0xFDE4E4),

	guide: scene.RGB(0xDFE4EA), caret: scene.RGB(0x0F766E), thumb: scene.RGB(0x5B6B7E),
}

var darkScheme = scheme{
	text: scene.RGB(0xE3E9F0), quiet: scene.RGB(0xA3B0BF), sign: scene.RGB(0x4FD1C1), id: scene.RGB(0x8AB8FF),
	estimate: scene.RGB(0x4FD1C1), person: scene.RGB(0xE3A3F0), keyword: scene.RGB(0xE2C070), link: scene.RGB(0x8AB8FF),
	prose: scene.RGB(0xA9C6A8), alert: scene.RGB(0xF5A950),
	idea: scene.RGB(0xA3B0BF), planned: scene.RGB(0xC2AAF5), risk: scene.RGB(0xFFA463), started: scene.RGB(0xF79BB5),
	skeleton: scene.RGB(0xE6CE6A), done: scene.RGB(0x7FD694), production: scene.RGB(0x86BEF2),

	paper: scene.RGB(0x161C24), lockedPaper: scene.RGB(0x1C222B), currentLine: scene.RGB(0x212934),
	selection: scene.RGB(0x1B474B), idleSelection: scene.RGB(0x323C49), match: scene.RGB(0x4B3F12),
	warned: scene.RGB(0x2F2618), added: scene.RGB(0x173523), removed: scene.RGB(0x422126),

	guide: scene.RGB(0x2E3844), caret: scene.RGB(0x3CC5B5), thumb: scene.RGB(0x9AA8B8),
}

func currentScheme() *scheme {
	if kit.Dark() {
		return &darkScheme
	}
	return &lightScheme
}

func (s *scheme) ink(token notation.Token) color.NRGBA {
	switch token.Kind {
	case notation.TokenSign, notation.TokenFold, notation.TokenSeparator, notation.TokenContinuation:
		return s.sign
	case notation.TokenBox:
		return s.statusInk(token.Status)
	case notation.TokenID, notation.TokenDependency, notation.TokenBlockHead:
		return s.id
	case notation.TokenSize:
		return s.estimate
	case notation.TokenPerson:
		return s.person
	case notation.TokenKeyword:
		return s.keyword
	case notation.TokenURL:
		return s.link
	case notation.TokenFocus, notation.TokenStray:
		return s.alert
	case notation.TokenComment, notation.TokenPunctuation:
		return s.quiet
	case notation.TokenDescription:
		return s.prose
	}
	return s.text
}

func (s *scheme) statusInk(status notation.Status) color.NRGBA {
	return [...]color.NRGBA{
		notation.StatusNone: s.alert, notation.StatusIdea: s.idea, notation.StatusPlanned: s.planned,
		notation.StatusHighRisk: s.risk, notation.StatusInProgress: s.started, notation.StatusSkeleton: s.skeleton,
		notation.StatusDone: s.done, notation.StatusProduction: s.production, notation.StatusDiscarded: s.quiet,
	}[status]
}

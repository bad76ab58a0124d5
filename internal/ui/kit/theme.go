// Package kit holds the small widgets and colours that the parts of the window
// share. A process has one window, and all of this belongs to the UI thread.
package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"werkbaum/internal/scene"
)

// Palette is the colours of the window around the text and the diagram. Text,
// Muted, Accent and Warning have a contrast of 4.5:1 on Chrome and on Surface.
type Palette struct {
	Chrome    color.NRGBA // bars and panels
	Surface   color.NRGBA // panes, menus, cards and fields
	Border    color.NRGBA
	Text      color.NRGBA
	Muted     color.NRGBA
	Accent    color.NRGBA
	OnAccent  color.NRGBA
	Warning   color.NRGBA
	Caution   color.NRGBA // the background of a warning
	Hover     color.NRGBA // translucent
	Selection color.NRGBA // translucent
	Shadow    color.NRGBA // translucent
}

var (
	light = Palette{
		Chrome: scene.RGB(0xF3F5F7), Surface: scene.RGB(0xFFFFFF), Border: scene.RGB(0xD5DBE2),
		Text: scene.RGB(0x243447), Muted: scene.RGB(0x5B6B7E), Accent: scene.RGB(0x0F766E), OnAccent: scene.RGB(0xFFFFFF),
		Warning: scene.RGB(0xA84A07), Caution: scene.RGB(0xFEF3E2),
		Hover: scene.Fade(scene.RGB(0x243447), 0x14), Selection: scene.Fade(scene.RGB(0x0F766E), 0x2C), Shadow: scene.Fade(scene.RGB(0x101820), 0x30),
	}
	dark = Palette{
		Chrome: scene.RGB(0x1F2630), Surface: scene.RGB(0x161C24), Border: scene.RGB(0x37424F),
		Text: scene.RGB(0xE3E9F0), Muted: scene.RGB(0x9AA8B8), Accent: scene.RGB(0x3CC5B5), OnAccent: scene.RGB(0x06231F),
		Warning: scene.RGB(0xF5A950), Caution: scene.RGB(0x382B18),
		Hover: scene.Fade(scene.RGB(0xE3E9F0), 0x16), Selection: scene.Fade(scene.RGB(0x3CC5B5), 0x38), Shadow: scene.Fade(scene.RGB(0x000000), 0x70),
	}
)

// Appearance is the user's choice between light and dark.
type Appearance string

// The appearances. Any other value follows the system.
const (
	FollowSystem Appearance = ""
	AlwaysLight  Appearance = "light"
	AlwaysDark   Appearance = "dark"
)

// Theme dresses Fyne's own widgets in the palette.
type Theme struct {
	Appearance Appearance
}

// Dark tells whether the window is dark now. A change refreshes every widget.
func Dark() bool {
	settings := fyne.CurrentApp().Settings()
	current, _ := settings.Theme().(Theme)
	return current.variant(settings.ThemeVariant()) == theme.VariantDark
}

// Colors returns the palette in use.
func Colors() *Palette {
	if Dark() {
		return &dark
	}
	return &light
}

func (t Theme) variant(system fyne.ThemeVariant) fyne.ThemeVariant {
	switch t.Appearance {
	case AlwaysLight:
		return theme.VariantLight
	case AlwaysDark:
		return theme.VariantDark
	}
	return system
}

// Color implements fyne.Theme.
func (t Theme) Color(name fyne.ThemeColorName, system fyne.ThemeVariant) color.Color {
	variant, p := t.variant(system), &light
	if variant == theme.VariantDark {
		p = &dark
	}
	switch name {
	case theme.ColorNameBackground, theme.ColorNameHeaderBackground:
		return p.Chrome
	case theme.ColorNameInputBackground, theme.ColorNameMenuBackground, theme.ColorNameOverlayBackground:
		return p.Surface
	case theme.ColorNameForeground:
		return p.Text
	case theme.ColorNamePlaceHolder:
		return p.Muted
	case theme.ColorNameDisabled:
		return scene.Fade(p.Muted, 0x90)
	case theme.ColorNameInputBorder: // also all that shows of an empty check box
		return scene.Fade(p.Muted, 0x80)
	case theme.ColorNameSeparator:
		return p.Border
	case theme.ColorNamePrimary, theme.ColorNameHyperlink:
		return p.Accent
	case theme.ColorNameForegroundOnPrimary:
		return p.OnAccent
	case theme.ColorNameWarning:
		return p.Warning
	case theme.ColorNameHover, theme.ColorNameButton, theme.ColorNameDisabledButton:
		return p.Hover
	case theme.ColorNameSelection, theme.ColorNameFocus:
		return p.Selection
	case theme.ColorNameShadow:
		return p.Shadow
	}
	return theme.DefaultTheme().Color(name, variant)
}

// The sizes of text in the window.
const (
	TextSize  = 13
	SmallSize = 12
	TitleSize = 16
)

// Size implements fyne.Theme.
func (Theme) Size(name fyne.ThemeSizeName) float32 {
	switch name {
	case theme.SizeNameText:
		return TextSize
	case theme.SizeNameInnerPadding:
		return 6
	case theme.SizeNameInlineIcon:
		return 18
	case theme.SizeNameLineSpacing:
		return 2
	}
	return theme.DefaultTheme().Size(name)
}

// Font implements fyne.Theme.
func (Theme) Font(style fyne.TextStyle) fyne.Resource { return theme.DefaultTheme().Font(style) }

// Icon implements fyne.Theme.
func (Theme) Icon(name fyne.ThemeIconName) fyne.Resource { return theme.DefaultTheme().Icon(name) }

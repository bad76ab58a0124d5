package command

import (
	"strings"

	"fyne.io/fyne/v2"

	"werkbaum/internal/ui/kit"
)

// Stroke is a character key as the system reports it, pressed with Ctrl or Alt.
type Stroke struct {
	Mod fyne.KeyModifier
	// Place is what a US keyboard has there, without Shift and with letters in upper case.
	Place rune
	// Types is what the layout in use types there without Shift; empty for a dead key.
	Types string
}

// signs are the keys other than letters and digits that Fyne has a name for.
const signs = `'*+,-./;=[\]` + "`"

type keyCap struct {
	place rune
	types string
}

// shifted has the signs that commands use, and that some layouts type with
// Shift. The system tells only what a key types without.
var shifted = map[keyCap]fyne.KeyName{
	{',', ";"}:  fyne.KeyPeriod, // French
	{'.', ":"}:  fyne.KeySlash,  // French
	{'/', "."}:  fyne.KeyComma,  // Russian
	{'\\', `\`}: fyne.KeySlash,  // Russian
	{'7', "7"}:  fyne.KeySlash,  // German and Spanish
	{';', ";"}:  fyne.KeyPlus,   // Japanese
}

// Chord tells which keys of the table a stroke means. A letter or sign is pressed
// as it is typed, with Shift where it needs that. Where the layout has none, as
// Russian has no V, it is the key in that place on a US keyboard.
func (s Stroke) Chord() kit.Chord {
	withShift, withoutShift := s.Mod&kit.Shift != 0, s.Mod&^kit.Shift
	if sign, found := shifted[keyCap{s.Place, s.Types}]; found && withShift {
		return kit.Chord{Mod: withoutShift, Key: sign}
	}
	place, types := string(s.Place), strings.ToUpper(s.Types)
	switch isDigit := s.Place >= '0' && s.Place <= '9'; {
	case isDigit && types != place && withShift: // French digits need Shift
		return kit.Chord{Mod: withoutShift, Key: fyne.KeyName(place)}
	case isDigit && types != "-":
		return kit.Chord{Mod: s.Mod, Key: fyne.KeyName(place)}
	case len(types) == 1 && (types >= "A" && types <= "Z" || strings.Contains(signs, types)):
		return kit.Chord{Mod: s.Mod, Key: fyne.KeyName(types)}
	}
	return kit.Chord{Mod: s.Mod, Key: fyne.KeyName(place)}
}

package ui

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"

	"werkbaum/internal/i18n"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
)

// layouts has what the 47 character keys type, row by row, without and with Shift,
// on the usual X11 layout of each language. A space is a dead key.
var layouts = map[string][2]string{
	"en": usLayout, "pl": usLayout, "zh": usLayout,
	"de": {" 1234567890ß qwertzuiopü+#asdfghjklöäyxcvbnm,.-", `°!"§$%&/()=? QWERTZUIOPÜ*'ASDFGHJKLÖÄYXCVBNM;:_`},
	"es": {"º1234567890'¡qwertyuiop +çasdfghjklñ zxcvbnm,.-", `ª!"·$%&/()=?¿QWERTYUIOP *ÇASDFGHJKLÑ ZXCVBNM;:_`},
	"fr": {`²&é"'(-è_çà)=azertyuiop $*qsdfghjklmùwxcvbn,;:!`, "~1234567890°+AZERTYUIOP £µQSDFGHJKLM%WXCVBN?./§"},
	"ru": {`ё1234567890-=йцукенгшщзхъ\фывапролджэячсмитьбю.`, `Ё!"№;%:?*()_+ЙЦУКЕНГШЩЗХЪ/ФЫВАПРОЛДЖЭЯЧСМИТЬБЮ,`},
	"hi": {"ॊ१२३४५६७८९०-ृौैाीूबहगदजड़ॉोे्िुपरकतचटॆंमनवलस,.य", "ऒऍॅ#$%^&*()ःऋऔऐआईऊभङघधझढञऑओएअइउफऱखथछठऎँणऩऴळशष।य़"},
	"ja": {" 1234567890-^qwertyuiop@[]asdfghjkl;:zxcvbnm,./", ` !"#$%&'()~=~QWERTYUIOP` + "`{}ASDFGHJKL+*ZXCVBNM<>?"},
}

var usLayout = [2]string{"`1234567890-=qwertyuiop[]\\asdfghjkl;'zxcvbnm,./", `~!@#$%^&*()_+QWERTYUIOP{}|ASDFGHJKL:"ZXCVBNM<>?`}

// strokeFor presses a chord as a user would who reads it in a menu: by the key that
// types its character, or else by the one that a US keyboard has for it.
func strokeFor(chord kit.Chord, layout [2]string) command.Stroke {
	stroke, wanted := command.Stroke{Mod: chord.Mod}, unicode.ToLower(rune(chord.Key[0]))
	for i, level := range slices.Concat(layout[:], usLayout[:]) {
		if at := slices.Index([]rune(level), wanted); at >= 0 {
			stroke.Place, stroke.Types = unicode.ToUpper(rune(usLayout[0][at])), strings.TrimSpace(string([]rune(layout[0])[at]))
			if i%2 == 1 {
				stroke.Mod |= kit.Shift
			}
			break
		}
	}
	return stroke
}

func TestEveryCommandIsReachedOnTheLayoutOfEveryLanguage(t *testing.T) {
	r := newRig(t, newProfile(t, ""))
	for _, language := range i18n.Languages {
		layout, known := layouts[language.Code]
		if !known || utf8.RuneCountInString(layout[0]) != len(usLayout[0]) {
			t.Fatalf("the layout of %s is missing, or has other than 47 keys", language.Code)
		}
		for _, c := range slices.Concat(r.commands.menus, r.commands.local).Flat() {
			if len(c.Keys) == 0 || len(c.Keys[0].Key) > 1 { // keys such as F2 are the same everywhere
				continue
			}
			if got := strokeFor(c.Keys[0], layout).Chord(); !slices.Contains(c.Keys, got) {
				t.Errorf("%s: %v for %q arrives as %v", language.Code, c.Keys[0], c.Label, got)
			}
		}
	}
}

func TestTheKeysOfMacOSAreLeftToIt(t *testing.T) {
	defer func(system string) { command.System = system }(command.System)
	command.System = "darwin"
	table := newRig(t, newProfile(t, "")).commands
	for _, chord := range []kit.Chord{
		ctrl(fyne.KeyH), ctrl(fyne.KeyM), ctrl(fyne.KeySpace), ctrl(fyne.KeyTab), ctrl(fyne.KeyBackTick), ctrlShift(fyne.KeyTab),
		ctrlShift(fyne.KeyQ), ctrlShift(fyne.Key3), ctrlShift(fyne.Key4), ctrlShift(fyne.Key5), key(fyne.KeyF11),
	} {
		if c, bound := slices.Concat(table.menus, table.local).Bound(chord); bound {
			t.Errorf("%q takes %v", c.Label, chord)
		}
	}
}

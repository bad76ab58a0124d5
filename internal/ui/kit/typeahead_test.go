package kit

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
)

func TestAKeptKeyHasTheModifiersThatItWasPressedWith(t *testing.T) {
	test.NewTempApp(t)
	var got []Chord
	field, ready := NewEntry(""), false
	field.OnChord = func(chord Chord) bool {
		got = append(got, chord)
		return true
	}
	keys := &Typeahead{Widget: field, Ready: func() bool { return ready }}
	want := []Chord{{Shift, fyne.KeyReturn}, Key(fyne.KeyReturn), {Ctrl, fyne.KeyK}}
	for _, chord := range want {
		if !keys.HoldsChord(chord) {
			t.Fatalf("%v was not kept", chord)
		}
	}
	ready = true
	if keys.Replay(nil); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

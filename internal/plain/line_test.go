package plain_test

import (
	"testing"

	"werkbaum/internal/plain"
)

func TestTextIsMadeFitForALine(t *testing.T) {
	for _, test := range []struct{ got, want string }{
		{plain.WithLF("a\r\nb\rc\n\r"), "a\nb\nc\n\n"},
		{plain.Shorten("größer", 6), "größer"},
		{plain.Shorten("größer", 3), "grö…"},
		{plain.OneLine(" a\r\n\tb\x1b[0m\u2028c "), "a b [0m c"},
		{plain.Reflow("It takes\n3 days\n(or so):\n- a\n2. b\n\nMore\nof it"), "It takes 3 days (or so):\n- a\n2. b\n\nMore of it"},
		{plain.Printable("a\x1b[0m b"), "a\ufffd[0m b"},
	} {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}

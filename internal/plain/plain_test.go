package plain

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestRead(t *testing.T) {
	tests := []struct {
		name, bytes, want string
		err               error
	}{
		{name: "empty"},
		{name: "one byte", bytes: "a", want: "a"},
		{name: "line ends stay", bytes: "a\r\nb\rc\n", want: "a\r\nb\rc\n"},
		{name: "only a mark", bytes: "\xef\xbb\xbf"},
		{name: "UTF-8 with a mark", bytes: "\xef\xbb\xbfBär", want: "Bär"},
		{name: "UTF-16LE", bytes: "\xff\xfeB\x00\xe4\x00\x3c\xd8\x33\xdf", want: "Bä🌳"},
		{name: "UTF-16BE", bytes: "\xfe\xff\x00B\x00\xe4", want: "Bä"},
		{name: "Latin-1", bytes: "B\xe4r", err: ErrNotUTF8},
		{name: "Latin-1 behind a UTF-8 mark", bytes: "\xef\xbb\xbfB\xe4r", err: ErrNotUTF8},
		{name: "cut inside a character", bytes: "B\xc3", err: ErrNotUTF8},
		{name: "UTF-16 without a mark", bytes: "B\x00a\x00", err: ErrNotUTF8},
		{name: "UTF-32", bytes: "\xff\xfe\x00\x00B\x00\x00\x00", err: ErrNotUTF8},
	}
	for _, test := range tests {
		got, err := Read(iotest.OneByteReader(strings.NewReader(test.bytes)))
		if got != test.want || !errors.Is(err, test.err) {
			t.Errorf("%s: got %q, %v; want %q, %v", test.name, got, err, test.want, test.err)
		}
	}
}

func TestANULByteIsNamedWithItsLine(t *testing.T) {
	for text, line := range map[string]string{"\x00": "line 1 ", "a\r\nb\x00": "line 2 ", "a\n\n\x00\n\x00": "line 3 "} {
		_, err := Read(strings.NewReader(text))
		if !errors.Is(err, ErrNotUTF8) || !strings.Contains(err.Error(), line+"holds a NUL byte") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestBadBytesAreNamedWithTheirLine(t *testing.T) {
	for text, line := range map[string]int{"\xe4": 1, "a\r\nB\xe4r\n\xe4": 2, strings.Repeat("ä\n", 9000) + "\xe4r": 9001} {
		_, err := Read(strings.NewReader(text))
		if bad, ok := errors.AsType[*EncodingError](err); !ok || bad.Line != line {
			t.Errorf("want line %d, got %v", line, err)
		}
	}
}

// endless repeats its text for ever.
type endless string

func (e endless) Read(p []byte) (int, error) { return copy(p, e), nil }

func TestReadStopsAtTheLimits(t *testing.T) {
	letters := endless(strings.Repeat("a", 4096))
	tests := []struct {
		name string
		from io.Reader
		err  error
	}{
		{"largest", io.LimitReader(letters, MaxBytes), nil},
		{"endless", letters, ErrTooLarge},
		{"longest", strings.NewReader(strings.Repeat("\r\n", MaxLines)), nil},
		{"one line more", strings.NewReader(strings.Repeat("\r", MaxLines) + "a"), ErrTooManyLines},
		{"broken off", io.MultiReader(strings.NewReader("Plan"), iotest.ErrReader(io.ErrUnexpectedEOF)), io.ErrUnexpectedEOF},
	}
	for _, test := range tests {
		if _, err := Read(test.from); !errors.Is(err, test.err) {
			t.Errorf("%s: got %v, want %v", test.name, err, test.err)
		}
	}
}

func TestCountLines(t *testing.T) {
	for text, want := range map[string]int{"": 0, "a": 1, "a\n": 1, "a\r\nb": 2, "a\rb\r": 2, "\n\r": 2} {
		if got := CountLines(text); got != want {
			t.Errorf("%q: got %d, want %d", text, got, want)
		}
	}
}

func TestOffsetsFollowEdits(t *testing.T) {
	edits := []Edit{{1, 1, "++"}, {2, 4, ""}, {5, 7, "X"}}
	if got := Apply("abcdefgh", edits); got != "a++beXh" {
		t.Errorf("got %q", got)
	}
	for offset, want := range []int{0, 3, 4, 4, 4, 5, 5, 6, 7} {
		if got := MapOffset(offset, edits); got != want {
			t.Errorf("offset %d: got %d, want %d", offset, got, want)
		}
	}
}

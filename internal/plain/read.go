package plain

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits of a document, however it arrives.
const (
	MaxBytes = 32 << 20
	MaxLines = 500_000
)

// The reasons for which text is refused.
var (
	ErrTooLarge     = errors.New("larger than the limit of 32 MiB")
	ErrTooManyLines = errors.New("longer than the limit of 500,000 lines")
	ErrNotUTF8      = errors.New("not UTF-8 text; save it as UTF-8")
)

// EncodingError refuses bytes that are no UTF-8, and is an ErrNotUTF8.
type EncodingError struct{ Line int }

func (e *EncodingError) Error() string {
	return fmt.Sprintf("not UTF-8 text on line %d; save it as UTF-8", e.Line)
}

func (e *EncodingError) Unwrap() error { return ErrNotUTF8 }

// NULError refuses a text with a NUL byte, and is an ErrNotUTF8. Such bytes are
// valid UTF-8, but come from UTF-16 without a mark, or from a damaged file.
type NULError struct{ Line int }

func (e *NULError) Error() string {
	return fmt.Sprintf("not UTF-8 text: line %d holds a NUL byte; remove it, or save the file as UTF-8", e.Line)
}

func (e *NULError) Unwrap() error { return ErrNotUTF8 }

// Decoder turns the bytes of r into text: UTF-8, or UTF-16 with a byte order
// mark. The mark is dropped.
func Decoder(r io.Reader) io.Reader {
	return transform.NewReader(r, transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator))
}

// Read decodes a whole document, and stops reading once it is past the limit.
func Read(r io.Reader) (string, error) {
	text, err := Decode(r)
	if err == nil && CountLines(text) > MaxLines {
		return "", ErrTooManyLines
	}
	return text, err
}

// Decode is Read for text that may have any number of lines, such as XML.
func Decode(r io.Reader) (string, error) {
	var decoded strings.Builder
	_, err := io.Copy(&decoded, io.LimitReader(Decoder(r), MaxBytes+1))
	text := decoded.String()
	if nul := strings.IndexByte(text, 0); nul >= 0 {
		return "", &NULError{CountLines(text[:nul+1])}
	}
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		return "", &EncodingError{CountLines(text + "?")} // the text stops at the first bad byte
	}
	if err != nil {
		return "", fmt.Errorf("reading: %w", err)
	}
	if len(text) > MaxBytes {
		return "", ErrTooLarge
	}
	return text, nil
}

// CheckLimits refuses a text that is too large to be a document.
func CheckLimits(text string) error {
	switch {
	case len(text) > MaxBytes:
		return ErrTooLarge
	case CountLines(text) > MaxLines:
		return ErrTooManyLines
	}
	return nil
}

// CountLines counts lines that end in LF, CRLF or CR, and a last one without an end.
func CountLines(text string) int {
	lines := strings.Count(text, "\n")
	if returns := strings.Count(text, "\r"); returns > 0 {
		lines += returns - strings.Count(text, "\r\n")
	}
	if text != "" && !strings.HasSuffix(text, "\n") && !strings.HasSuffix(text, "\r") {
		lines++
	}
	return lines
}

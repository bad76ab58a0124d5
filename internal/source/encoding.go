package source

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Encoding is how a file spells its text. Line ends are part of the text itself.
type Encoding string

// The encodings that can be read, and so written.
const (
	UTF8              Encoding = ""
	UTF8WithMark      Encoding = "utf-8-bom"
	UTF16LittleEndian Encoding = "utf-16le"
	UTF16BigEndian    Encoding = "utf-16be"
)

// markLength is the length of the longest byte order mark.
const markLength = 3

// encodingOf reads the byte order mark at the start of a file.
func encodingOf(start []byte) Encoding {
	switch {
	case bytes.HasPrefix(start, []byte("\xef\xbb\xbf")):
		return UTF8WithMark
	case bytes.HasPrefix(start, []byte("\xff\xfe")):
		return UTF16LittleEndian
	case bytes.HasPrefix(start, []byte("\xfe\xff")):
		return UTF16BigEndian
	}
	return UTF8
}

var codecs = map[Encoding]encoding.Encoding{
	UTF8WithMark:      unicode.UTF8BOM,
	UTF16LittleEndian: unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	UTF16BigEndian:    unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

// Encode writes the mark, if any, and the text.
func (e Encoding) Encode(to io.Writer, text string) error {
	codec, marked := codecs[e]
	if !marked {
		codec = encoding.Nop
	}
	encoder := transform.NewWriter(to, codec.NewEncoder())
	if _, err := io.WriteString(encoder, text); err != nil {
		return err
	}
	return encoder.Close()
}

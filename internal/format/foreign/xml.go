package foreign

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"
)

var declaredEncoding = Pattern(`^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)`)

// XML reads a document piece by piece. After an error it gives nothing more,
// so a reader only has to ask Err at its end.
type XML struct {
	decoder *xml.Decoder
	open    []xml.Name
	err     error
}

// XML opens a file whose root element must have this name. format names the
// expected content in the message about any other.
func (s Source) XML(root, format string) (*XML, error) {
	// A header can only be read here if it is not in the UTF-16 that it claims.
	if m := declaredEncoding().FindSubmatch(s.Data[:min(len(s.Data), 200)]); m != nil && s.Encoding == "" &&
		!bytes.HasPrefix(bytes.ToLower(m[1]), []byte("utf-16")) {
		s.Encoding = string(m[1])
	}
	text, err := s.Text()
	if err != nil {
		return nil, err
	}
	x := &XML{decoder: xml.NewDecoder(strings.NewReader(text))}
	x.decoder.Entity = xml.HTMLEntity
	x.decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for token := x.Next(); token != nil; token = x.Next() {
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == root {
			return x, nil
		} else if ok {
			return nil, &Problem{Line: x.Line(), Cause: OtherContent, Subject: "<" + Excerpt(start.Name.Local) + ">", WayOut: format}
		}
	}
	if x.err == nil {
		x.err = &Problem{Cause: NoNodes}
	}
	return nil, x.err
}

// Next returns the next token, or nil at the end.
func (x *XML) Next() xml.Token {
	if x.err != nil {
		return nil
	}
	token, err := x.decoder.RawToken() // much faster than Token, which also resolves namespaces
	switch element := token.(type) {
	case xml.StartElement:
		x.open = append(x.open, element.Name)
	case xml.EndElement:
		if last := len(x.open) - 1; last >= 0 && x.open[last] == element.Name {
			x.open = x.open[:last]
		} else {
			token, err = nil, errors.New("unexpected </"+Excerpt(element.Name.Local)+">")
		}
	}
	if errors.Is(err, io.EOF) && len(x.open) > 0 {
		err = io.ErrUnexpectedEOF
	}
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		x.err = &Problem{Line: syntax.Line, Cause: Broken, Subject: syntax.Msg}
	} else if err != nil && !errors.Is(err, io.EOF) {
		x.err = &Problem{Line: x.Line(), Cause: Broken, Subject: err.Error()}
	}
	return token
}

// Inside yields the tokens up to the end of the element that has just started.
func (x *XML) Inside(yield func(xml.Token) bool) {
	for depth := 0; ; {
		token := x.Next()
		switch token.(type) {
		case nil:
			return
		case xml.StartElement:
			depth++
		case xml.EndElement:
			if depth--; depth < 0 {
				return
			}
		}
		if !yield(token) {
			return
		}
	}
}

// Children yields the child elements of the one that has just started. The
// caller reads each to its end, by Children or Text.
func (x *XML) Children(yield func(name string) bool) {
	for {
		switch token := x.Next().(type) {
		case nil, xml.EndElement:
			return
		case xml.StartElement:
			if !yield(token.Name.Local) {
				return
			}
		}
	}
}

// Text reads the element that has just started to its end, and returns all text in it.
func (x *XML) Text() string {
	var text strings.Builder
	for token := range x.Inside {
		if data, ok := token.(xml.CharData); ok {
			text.Write(data)
		}
	}
	return strings.TrimSpace(text.String())
}

// Line is where the latest token ends.
func (x *XML) Line() int {
	line, _ := x.decoder.InputPos()
	return line
}

// Err tells why the document ended early, if it did.
func (x *XML) Err() error { return x.err }

// Attribute returns the value of an element's attribute, or "".
func Attribute(element xml.StartElement, name string) string {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}

// Writer writes a text file. The first error is kept for Flush.
type Writer struct{ *bufio.Writer }

// NewWriter returns a Writer to w.
func NewWriter(w io.Writer) Writer { return Writer{bufio.NewWriter(w)} }

// Put writes texts as they are.
func (w Writer) Put(texts ...string) {
	for _, text := range texts {
		_, _ = w.WriteString(text)
	}
}

// Indent starts a line of XML, whose meaning does not depend on it.
func (w Writer) Indent(depth int) { w.Put(strings.Repeat("  ", min(depth, 20))) }

// Escape writes text inside XML.
func (w Writer) Escape(text string) { _ = xml.EscapeText(w, []byte(text)) }

// Attribute writes an XML attribute, unless its value is empty.
func (w Writer) Attribute(name, value string) {
	if value != "" {
		w.Put(" ", name, `="`)
		w.Escape(value)
		w.Put(`"`)
	}
}

// Element writes an XML element that holds text, unless that is empty.
func (w Writer) Element(name, text string) {
	if text != "" {
		w.Put("<", name, ">")
		w.Escape(text)
		w.Put("</", name, ">")
	}
}

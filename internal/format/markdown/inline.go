package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"werkbaum/internal/format/foreign"
)

// longestPiece bounds what is parsed at once. Some runs of marks take time
// with the square of their length.
const longestPiece = 2000

var (
	// goldmark has this in its package of extensions, which slows every start of the program.
	strikethrough = foreign.Pattern(`~~([^~]+)~~`)
	wikiLink      = foreign.Pattern(`\[\[(?:[^\[\]|]*\|)?([^\[\]|]+)\]\]`)
	escaped       = foreign.Pattern(`\\[[:punct:]]|&#?\w{1,32};`)
)

// inline takes the marks out of a paragraph.
type inline struct {
	outline    *foreign.Outline
	parser     parser.Parser
	references parser.Context

	plain     strings.Builder
	links     []string
	withLinks bool // addresses stay in the text
}

func newInline(o *foreign.Outline, lines []string) *inline {
	in := &inline{outline: o, references: parser.NewContext(), parser: parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 0)),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...),
	)}
	for _, line := range lines {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "[") {
			if m := definition().FindStringSubmatch(line); m != nil {
				in.references.AddReference(parser.NewReference([]byte(m[1]), []byte(m[2]), nil))
			}
		}
	}
	return in
}

// withReferences is a fresh context that knows the file's link definitions.
type withReferences struct {
	parser.Context
	known parser.Context
}

func (c withReferences) Reference(label string) (parser.Reference, bool) {
	return c.known.Reference(label)
}

// label also reports whether all of it is struck through.
func (in *inline) label(source string) (label string, links []string, struck bool) {
	struck = strings.HasPrefix(source, "~~") && strikethrough().FindString(source) == source
	in.withLinks = false
	return in.strip(source), in.links, struck
}

func (in *inline) description(source string) string {
	in.withLinks = true
	return in.strip(source)
}

func (in *inline) strip(source string) string {
	in.plain.Reset()
	in.links = nil
	if !strings.ContainsAny(source, "\\*_`[<&~\n") {
		return source
	}
	if strings.Contains(source, "~~") {
		source = strikethrough().ReplaceAllString(source, "$1")
	}
	if strings.Contains(source, "[[") {
		source = wikiLink().ReplaceAllString(source, "$1")
	}
	for len(source) > longestPiece {
		end := strings.LastIndexAny(source[:longestPiece], " \n")
		if end <= 0 { // no word is that long, but an embedded picture is
			if end = strings.IndexAny(source[longestPiece:], " \n") + longestPiece; end < longestPiece {
				end = len(source)
			}
			in.plain.WriteString(unescape(source[:end]))
		} else {
			in.parse([]byte(source[:end]))
		}
		in.plain.WriteByte(' ')
		source = source[min(end+1, len(source)):]
	}
	in.parse([]byte(source))
	return in.plain.String()
}

func (in *inline) parse(source []byte) {
	in.write(in.parser.Parse(text.NewReader(source), parser.WithContext(withReferences{parser.NewContext(), in.references})), source)
}

func (in *inline) write(parent ast.Node, source []byte) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			in.text(node, source)
		case *ast.AutoLink:
			in.plain.Write(node.Label(source))
		case *ast.Image:
			in.outline.Note(foreign.Pictures, "")
		case *ast.Link:
			start := in.plain.Len()
			in.write(node, source)
			if address := unescape(string(node.Destination)); in.plain.Len() > start && in.plain.String()[start:] != address {
				in.link(address)
			}
		case *ast.RawHTML:
			if tag := node.Segments.Value(source); !in.withLinks && isWord(node, source) {
				in.plain.Write(tag)
			} else {
				in.html(string(tag))
			}
		case *ast.Emphasis:
			mark := ""
			if isProduct(node, source) {
				mark = "*"
			}
			in.plain.WriteString(mark)
			in.write(node, source)
			in.plain.WriteString(mark)
		default:
			in.write(node, source)
		}
	}
}

// isProduct tells the "*3*" of "2*3*4".
func isProduct(node *ast.Emphasis, source []byte) bool {
	inner, ok := node.FirstChild().(*ast.Text)
	isDigit := func(at int) bool { return at >= 0 && '0' <= source[at] && source[at] <= '9' }
	return ok && node.Level == 1 && isDigit(inner.Segment.Start) && isDigit(inner.Segment.Start-len("2*"))
}

// isWord tells a tag that is spoken of, as in "Fix the <div> layout": it stands
// between spaces, and nothing closes it.
func isWord(node *ast.RawHTML, source []byte) bool {
	tag := node.Segments.At(0)
	name := string(bytes.Trim(tag.Value(source), "<>"))
	return tag.Start > 0 && source[tag.Start-1] == ' ' && bytes.HasPrefix(source[tag.Stop:], []byte(" ")) &&
		name != "br" && !strings.ContainsAny(name, "/ !") && !bytes.Contains(source[tag.Stop:], []byte("</"+name))
}

func (in *inline) text(node *ast.Text, source []byte) {
	if value := string(node.Segment.Value(source)); node.IsRaw() {
		in.plain.WriteString(strings.ReplaceAll(value, "\n", " "))
	} else {
		in.plain.WriteString(unescape(value))
	}
	if node.HardLineBreak() {
		in.plain.WriteByte('\n')
	} else if node.SoftLineBreak() {
		in.plain.WriteByte(' ')
	}
}

func (in *inline) html(tag string) {
	if strings.HasPrefix(tag, "<!--") {
		in.outline.Note(foreign.Comments, "")
		return
	}
	plain, links := in.outline.StripMarkup(tag)
	in.plain.WriteString(plain)
	for _, link := range links {
		in.link(link)
	}
}

func (in *inline) link(address string) {
	if !in.withLinks {
		in.links = append(in.links, address)
	} else if address != "" && address[0] != '#' {
		in.plain.WriteString(" (" + address + ")")
	}
}

func unescape(source string) string {
	if !strings.ContainsAny(source, `\&`) {
		return source
	}
	return escaped().ReplaceAllStringFunc(source, func(found string) string {
		if found[0] == '\\' {
			return found[1:]
		}
		return foreign.Unescape(found)
	})
}

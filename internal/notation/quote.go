package notation

import (
	"strings"
	"unicode"
)

// This file makes any text fit the notation. There is no escape character, so
// it does what a person would: it puts a token in quotes, or a space into one
// that quotes do not stop. The web editor reads both as text too.

const focusMark = "!!!"

// printable drops what a document cannot hold or nobody can see, and splits comment marks.
func printable(text string) string {
	text = strings.Map(func(r rune) rune {
		if r == '\ufeff' || unicode.IsControl(r) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, text)
	for strings.Contains(text, CommentMark) {
		text = strings.ReplaceAll(text, CommentMark, "% %")
	}
	return Normal(text)
}

func oneLine(text string) string { return strings.Join(strings.Fields(printable(text)), " ") }

// surroundings tells which tokens a label has beside it. Only the first id, the
// first address and the last size count, so those in the label are then text.
type surroundings struct{ idBefore, linkBefore, sizeAfter bool }

// labelWithID writes a label of one line and the node's id, which may be empty.
// An id that the label shows stays where it is.
func labelWithID(id, label string, around surroundings) string {
	if id == "" {
		return quoteLabel(label, around)
	}
	written := quoteLabel(label, surroundings{true, around.linkBefore, around.sizeAfter})
	if written == "" {
		return "#" + id
	}
	if strings.Contains(written, "#"+id) {
		if node := readBody(written, around); node.ID == id && (node.Label != node.BareLabel || node.Label == "#"+id) {
			return written
		}
	}
	return "#" + id + ": " + written
}

// readBody reads a text that stands after an item's marks.
func readBody(body string, around surroundings) (node Node) {
	before := "- [ ] > "
	if around.linkBefore {
		before += "http://link "
	}
	if around.idBefore {
		before += "#id: "
	}
	if around.sizeAfter {
		body += " (M)"
	}
	new(itemReader).read(before+body, &node)
	return node
}

// quoteLabel writes a label of one line so that it holds no token. An address
// is the exception: in a node without a link, the first becomes that.
func quoteLabel(label string, around surroundings) string {
	if !strings.ContainsAny(label, `@#&(!:\`) {
		return label
	}
	// A quote can uncover a person, as in #1@ann, so this may take a second pass.
	for before := ""; label != before; {
		before, label = label, quoteWords(label, around)
	}
	if node := readBody(label, around); node.URL != "" && !around.linkBefore && onlyLink(label) {
		_, address, _ := strings.Cut(node.URL, "://")
		around.linkBefore = true
		label += " " + quoteLabel(address, around)
	}
	return quoteBackslash(label)
}

// onlyLink reports whether nothing is left of a label once its address is the link.
func onlyLink(label string) bool {
	scan := scanner{}
	scan.item(label, 0, progress{stage: stageBody, seenID: true})
	return indexOf(scan.tokens, TokenLabel) < 0 && indexOf(scan.tokens, TokenSize) < 0
}

func quoteWords(label string, around surroundings) string {
	words := strings.Split(label, " ")
	scan := scanner{progress: progress{stage: stageBody, seenURL: around.linkBefore}}
	for i, word := range words {
		scan.tokens, scan.seenID = scan.tokens[:0], around.idBefore
		scan.item(word, 0, scan.progress)
		words[i] = quoteWord(word, scan.tokens, around)
	}
	return strings.Join(words, " ")
}

func quoteWord(word string, tokens []Token, around surroundings) string {
	var written strings.Builder
	done := 0
	for i, token := range tokens {
		switch {
		case token.Kind == TokenPerson:
			written.WriteString(word[done:token.Start] + "@ ")
			done = token.Start + len("@")
		case i > 0, token.Kind == TokenLabel, token.Kind == TokenURL, word[0] == '(' && token.Kind != TokenSize:
		case token.Kind == TokenSize && around.sizeAfter && token.End == len(word):
		default:
			// Nothing later in the word is free once a quote stands before it.
			if done = token.End; token.Kind == TokenPunctuation && tokens[1].Kind == TokenDependency {
				done = tokens[1].End
			}
			written.WriteString(`"` + word[:done] + `"`)
		}
	}
	return written.String() + word[done:]
}

func quoteBackslash(line string) string {
	if before, continues := cutContinuation(line); continues {
		return before + `"` + ContinuationMark + `"`
	}
	return line
}

// quoteStart quotes the first word of a body if, after the marks in head, it
// would be read as another mark or make another kind of line.
func quoteStart(head, body string) string {
	if body == "" || isLetterOrDigit(rune(body[0])) {
		return body
	}
	var line Line
	if line.read(head+body, 0); line.Kind == LineItem && line.Head().End == len(head) {
		return body
	}
	_, end := readBox(body)
	if end == 0 {
		end, _ = wordEnd(body, 0)
		if address := findURL(body[:end], 0); address != nowhere {
			end = address
		}
	}
	return `"` + body[:end] + `"` + body[end:]
}

// DescriptionLines splits any text into the lines of a description: trimmed,
// with one empty line between paragraphs.
func DescriptionLines(description string) (lines []string) {
	description = strings.TrimSpace(printable(description))
	for at := 0; at < len(description); {
		end, next := LineEnd(description, at)
		if line := strings.TrimSpace(description[at:end]); line != "" || lines[len(lines)-1] != "" {
			lines = append(lines, line)
		}
		at = next
	}
	return lines
}

// InQuote makes one of those lines fit behind a `"`.
func InQuote(line string) string { return quoteBackslash(line) }

// InBlock makes one of those lines fit into a description block.
func InBlock(line string) string {
	if isSeparator(line) {
		return `"` + line + `"`
	}
	return line
}

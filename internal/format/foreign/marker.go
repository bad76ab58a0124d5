package foreign

import (
	"strings"
	"unicode/utf8"

	"werkbaum/internal/notation"
)

// bullets has the signs of word processors too, among them those of Word's symbol fonts.
const bullets = "-*+•◦▪▫■□●○‣⁃∙·–—➢➤►▶→✓✔❖◆◇・\uf0b7\uf0a7\uf0d8\uf0fc\uf076"

var counter = Pattern(`^(\(?(\d{1,4}|[a-zA-Z]|[ivx]{2,6}|[IVX]{2,6})\)|(\d{1,4}|[a-zA-Z]|[ivx]{2,6}|[IVX]{2,6})\.|\d{1,3}(\.\d{1,3})+\.?)[ \t\x{a0}]`)

// CutMarker splits the bullet or number off a line of a list, given without its
// indentation. marker is empty for any other line.
func CutMarker(line string) (marker, rest string) {
	first, size := utf8.DecodeRuneInString(line)
	gap, after := Indentation(line[size:])
	switch {
	case first == 'o' && gap > 1 && after != "": // Word's second bullet
		return "o", after
	case strings.ContainsRune("☐☑☒", first):
		return "☐", line
	case strings.ContainsRune(bullets, first) && (gap > 0 || after == "" || strings.ContainsRune("•◦▪・", first)):
		return line[:size], after
	case strings.ContainsRune("-*+", first) && startsWithBox(after): // the space was forgotten
		return line[:size], after
	}
	if end := strings.IndexAny(line, " \t\u00a0"); end > 0 && strings.ContainsAny(line[:end], ".)") && counter().MatchString(line) {
		_, rest = Indentation(line[end:])
		if isAbbreviation := line[0] >= 'A' && len(rest) > 1 && rest[1] == '.'; !isAbbreviation { // as in "z. B."
			return line[:end], rest
		}
	}
	return "", line
}

// IsCertain tells a marker from what may start a sentence, such as the
// initial in "A. Smith" or the number in "1.5 litres".
func IsCertain(marker string) bool {
	if marker == "" || strings.ContainsAny(marker, "–—→") {
		return false
	}
	return (marker[0] < 'A' || marker[0] > 'Z' || strings.HasSuffix(marker, ")")) && !strings.Contains(marker[:len(marker)-1], ".")
}

var boxes = map[string]notation.Status{
	"[ ]": notation.StatusPlanned, "[]": notation.StatusPlanned, "☐": notation.StatusPlanned, "⬜": notation.StatusPlanned,
	"[x]": notation.StatusDone, "[X]": notation.StatusDone, "☑": notation.StatusDone, "☒": notation.StatusDone, "✅": notation.StatusDone,
	"[  ]": notation.StatusPlanned, "[ x]": notation.StatusDone, "[x ]": notation.StatusDone, "[ X]": notation.StatusDone, "[X ]": notation.StatusDone,
	"[✓]": notation.StatusDone, "[✔]": notation.StatusDone,
	"[/]": notation.StatusInProgress, "[~]": notation.StatusInProgress, "[-]": notation.StatusDiscarded,
	"[?]": notation.StatusIdea, "[!]": notation.StatusHighRisk, "[^]": notation.StatusProduction,
}

// CutBox splits a task's box off the start of its text.
func CutBox(text string) (notation.Status, string) {
	_, end := utf8.DecodeRuneInString(text)
	if strings.HasPrefix(text, "[") {
		end = strings.IndexByte(text[:min(len(text), len("[✓]"))], ']') + 1
	}
	status, isBox := boxes[text[:end]]
	if !isBox || strings.HasPrefix(text[end:], "(") || strings.HasPrefix(text[end:], "[") { // "[x](…)" is a link
		return notation.StatusNone, text
	}
	return status, strings.TrimSpace(strings.TrimPrefix(text[end:], "\ufe0f"))
}

func startsWithBox(text string) bool {
	status, _ := CutBox(text)
	return status != notation.StatusNone
}

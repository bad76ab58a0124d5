package notation

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MakeName turns any text into a name that can follow "#", "@" or "&":
// "Anna O'Neil" becomes "Anna-O-Neil". It is empty if nothing is left.
func MakeName(text string) string {
	if !IsName(text) {
		parts := strings.FieldsFunc(text, func(r rune) bool { return !isLetterOrDigit(r) && !strings.ContainsRune("._-", r) })
		text = strings.TrimRight(strings.Join(parts, "-"), ".")
	}
	return Normal(text)
}

// MakeNames is MakeName for a list. It drops empty names and repeats.
func MakeNames(texts []string) (names []string) {
	seen := map[string]bool{"": true}
	for _, text := range texts {
		if name := MakeName(text); !seen[name] {
			names, seen[name] = append(names, name), true
		}
	}
	return names
}

// MakeLink writes a web address so that all of it is read as the link. ok is
// false if the text is neither empty nor such an address.
func MakeLink(text string) (link string, ok bool) {
	text = strings.TrimSpace(text)
	if findURL(text, 0) != 0 {
		return "", text == ""
	}
	var written strings.Builder
	for _, r := range text {
		if unicode.IsSpace(r) || unicode.IsControl(r) || isLinkStop(r) {
			written.WriteString(percentEncode(string(r)))
		} else {
			written.WriteRune(r)
		}
	}
	link = written.String()
	length := urlLength(link)
	link = link[:length] + percentEncode(link[length:])
	for strings.Contains(link, CommentMark) {
		link = strings.ReplaceAll(link, CommentMark, "%25%")
	}
	return link, true
}

func percentEncode(text string) string {
	var encoded strings.Builder
	for i := range len(text) {
		fmt.Fprintf(&encoded, "%%%02X", text[i])
	}
	return encoded.String()
}

// IDs makes ids from labels, each different from all that it knows.
type IDs struct {
	taken map[string]bool
	last  map[string]int // the last number that was put after a stem
}

// Claim notes an id as taken.
func (ids *IDs) Claim(id string) {
	if ids.taken == nil {
		ids.taken, ids.last = map[string]bool{}, map[string]int{}
	}
	ids.taken[id] = true
}

// Has reports whether an id is claimed.
func (ids *IDs) Has(id string) bool { return ids.taken[id] }

// New makes and claims an id: "Sign the lease" gives "sign-the-lease", and then "sign-the-lease-2".
func (ids *IDs) New(label string) string { return ids.Another(idStem(label)) }

// Another claims an id or, if that is taken, the id with a number after it.
func (ids *IDs) Another(stem string) string {
	ids.Claim("")
	id := stem
	for ids.taken[id] {
		ids.last[stem] = max(ids.last[stem], 1) + 1
		id = stem + "-" + strconv.Itoa(ids.last[stem])
	}
	ids.Claim(id)
	return id
}

// idStem joins as many of a label's first words as are quick to type.
func idStem(label string) (stem string) {
	const longest = 20
	for word := range strings.FieldsFuncSeq(strings.ToLower(label), func(r rune) bool { return !isLetterOrDigit(r) }) {
		if stem == "" {
			letters := []rune(word)
			stem = string(letters[:min(len(letters), longest)])
			continue
		}
		if utf8.RuneCountInString(stem+"-"+word) > longest {
			break
		}
		stem += "-" + word
	}
	return cmp.Or(Normal(stem), "node")
}

package foreign

import (
	"html"
	"slices"
	"strings"

	"werkbaum/internal/notation"
)

var (
	// Only the tags that outliners write are markup, so that "List<String>" stays.
	tag = Pattern(`(?i)</?(a|b|big|blockquote|body|br|center|code|del|details|div|em|font|h[1-6]|head|hr|html|i|img|ins|kbd|li|` +
		`mark|ol|p|picture|s|small|source|span|strike|strong|sub|summary|sup|table|tbody|td|th|thead|time|tr|tt|u|ul)` +
		`(\s+[\w:-]+\s*=[^<>]*|\s+open)?\s*/?>`)
	href   = Pattern(`(?i)\shref\s*=\s*["']([^"']*)`)
	entity = Pattern(`&#?\w{1,32};`)
)

// StripMarkup turns text that may hold HTML into plain text and its links.
func (o *Outline) StripMarkup(text string) (plain string, links []string) {
	if strings.Contains(text, "<") {
		text = tag().ReplaceAllStringFunc(text, func(found string) string {
			switch name := strings.ToLower(tag().FindStringSubmatch(found)[1]); {
			case name == "img":
				o.Note(Pictures, "")
			case name == "a":
				if m := href().FindStringSubmatch(found); m != nil {
					links = append(links, Unescape(m[1]))
				}
			case BreaksLine(name):
				return "\n"
			}
			return ""
		})
	}
	return Unescape(text), links
}

// BreaksLine tells the HTML elements that stand on lines of their own.
func BreaksLine(element string) bool {
	return slices.Contains([]string{
		"br", "p", "div", "li", "tr", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6", "pre", "blockquote", "summary",
	}, element)
}

// Unescape replaces HTML's entities. Unlike a browser it wants their
// semicolon, so that "&copy=2" in an address stays.
func Unescape(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	return entity().ReplaceAllStringFunc(text, func(found string) string {
		if plain := html.UnescapeString(found); plain == ";" || !strings.HasSuffix(plain, ";") {
			return plain
		}
		return found // only its start is an entity
	})
}

// EscapeMarkup is the opposite of StripMarkup. It leaves text alone that holds
// no markup, since many outliners show theirs as it is.
func EscapeMarkup(text string) string {
	if strings.Contains(strings.ReplaceAll(text, "< ", ""), "<") || Unescape(text) != text {
		return strings.NewReplacer("&", "&amp;", "<", "&lt;").Replace(text)
	}
	return text
}

// Link gives an item the first of the links, and puts the others in its description.
func (d Descriptions) Link(item *notation.Item, links ...string) {
	for _, link := range links {
		switch {
		case link == "" || link[0] == '#' || link == item.Link: // "#" leads to a place in the same file
		case item.Link == "" && !strings.Contains(item.Label, link):
			item.Link = link
		case !strings.Contains(item.Label, link):
			d.Add(item, link)
		}
	}
}

// OneRoot returns a tree's items with a single root, for the formats that need one.
func OneRoot(tree *notation.Tree) *notation.Item {
	roots := tree.Items()
	if len(roots) == 1 {
		return roots[0]
	}
	return &notation.Item{Label: "Plan", Children: roots}
}

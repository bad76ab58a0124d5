package foreign

import (
	"slices"
	"strings"

	"werkbaum/internal/notation"
)

// HasMentions reports whether a label ends in a name, as in "Order chairs @anna".
// In a meeting's notes that is the owner, but it may as well be an account or a package.
func HasMentions(items []*notation.Item) bool {
	return slices.ContainsFunc(items, func(item *notation.Item) bool {
		_, names := cutMentions(item.Label)
		return len(names) > 0 || HasMentions(item.Children)
	})
}

// AssignMentions makes those names the items' people.
func AssignMentions(items []*notation.Item) {
	for _, item := range items {
		label, names := cutMentions(item.Label)
		item.Label, item.People = label, slices.Concat(item.People, names)
		AssignMentions(item.Children)
	}
}

// cutMentions always leaves a label its first word.
func cutMentions(label string) (rest string, names []string) {
	for rest = label; ; {
		words := strings.TrimRight(rest, " .,;")
		space := strings.LastIndexByte(words, ' ')
		name, isMention := strings.CutPrefix(words[space+1:], "@")
		before := strings.TrimRight(words[:space+1], " ,:-–—")
		if before == "" || !isMention || !notation.IsName(name) {
			slices.Reverse(names)
			return rest, names
		}
		rest, names = before, append(names, name)
	}
}

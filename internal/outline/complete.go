package outline

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
)

// MaxCandidates is the most that a completion offers.
const MaxCandidates = 50

// Completion offers names for the dependency, person or keyword at the caret.
type Completion struct {
	// Kind is notation.TokenDependency, TokenPerson or TokenKeyword.
	Kind notation.TokenKind
	// Start and End are the name so far, after its "#", "@" or "&".
	Start, End int
	Candidates []Candidate // best first
}

// Candidate is a name that can be accepted.
type Candidate struct {
	Name  string
	Label string // of an id's node; empty for people and keywords

	// isNew is set if the node has no id yet. Accept then writes it at the offset.
	isNew  bool
	offset int
}

// Accept writes one of the candidates.
func (c Completion) Accept(candidate Candidate) Change {
	change := typing(c.Start, c.End, candidate.Name)
	if !candidate.isNew {
		return change
	}
	id := insertion(candidate.offset, "#"+candidate.Name+": ")
	if id.Start > c.Start {
		return Change{append(change.Edits, id), change.Selection}
	}
	return Change{[]plain.Edit{id, change.Edits[0]}, At(change.Selection.Caret + id.Growth())}
}

// Complete offers the plan's ids after ":#" and ",#", its people after "@" and
// its keywords after "&". Names that start with what is typed come first, then
// those that hold it, then ids whose label does, and last the nodes without an id
// whose label does, each with the id that it would get. It leaves out the node's own
// id and what the line already lists, and offers nothing once the only match is
// typed out. The tree may be that of a slightly earlier text.
func Complete(text string, caret int, tree *notation.Tree) (Completion, bool) {
	if tree == nil || !followsSigil(text, caret) {
		return Completion{}, false
	}
	line := notation.LineAt(text, caret)
	if line.Kind != notation.LineItem {
		return Completion{}, false
	}
	completion, taken, ok := nameAtCaret(text, &line, caret)
	if !ok || inDescriptions(text, caret) {
		return Completion{}, false
	}
	ranks := ranking{typed: notation.Normal(text[completion.Start:caret]), taken: taken}
	if completion.Kind == notation.TokenDependency {
		ranks.offerIDs(tree)
	} else {
		// The tree may already hold the half-typed name, in this very node.
		own, _ := tree.NodeAt(plain.CountLines(text[:line.Start]) + 1)
		ranks.offerByUse(tree, completion.Kind, own)
	}
	all := slices.Concat(ranks.byMatch[:]...)
	if len(all) == 1 && all[0].Name == notation.Normal(text[completion.Start:completion.End]) {
		return Completion{}, false
	}
	if completion.Kind == notation.TokenDependency {
		all = append(all, withoutID(text, &line, tree, ranks.typed, MaxCandidates-len(all))...)
	}
	if len(all) == 0 {
		return Completion{}, false
	}
	completion.Candidates = all[:min(len(all), MaxCandidates)]
	return completion, true
}

// withoutID offers the nodes that have no id, and whose label holds what is
// typed or would give an id that starts with it.
func withoutID(text string, own *notation.Line, tree *notation.Tree, typed string, most int) (found []Candidate) {
	var ids *notation.IDs
	word, _, _ := strings.Cut(typed, "-")
	for i := 0; i < len(tree.Nodes) && len(found) < most; i++ {
		node := &tree.Nodes[i]
		if node.ID != "" || word != "" && !containsFold(node.Label, word) {
			continue
		}
		// If the tree is of an earlier text, typing has shifted the lines below the caret.
		offset := node.Offset
		if offset > own.Start {
			offset += len(text) - len(tree.Text())
		}
		line := notation.LineAt(text, max(0, min(offset, len(text))))
		if now := line.Node(); line.Start != offset || offset == own.Start || now.ID != "" || now.Label != node.Label {
			continue
		}
		if ids == nil {
			ids = usedIDs(typed, tree)
		}
		if id := ids.New(node.Label); word == typed || containsFold(node.Label, typed) || hasPrefixFold(id, typed) {
			found = append(found, Candidate{Name: id, Label: node.Label, isNew: true, offset: line.Head().End})
		}
	}
	return found
}

// followsSigil rules out most keystrokes by the word before the caret.
func followsSigil(text string, caret int) bool {
	word := text[strings.LastIndexAny(text[:caret], " \t\r\n")+1 : caret]
	return strings.ContainsAny(word, "#@&")
}

// nameAtCaret asks the scanner what a letter typed at the caret would be part
// of. taken holds the names of that kind that the line has besides.
func nameAtCaret(text string, line *notation.Line, caret int) (c Completion, taken map[string]bool, ok bool) {
	const letter = "q"
	probe := text[line.Start:caret] + letter + text[caret:line.End]
	probed := notation.LineAt(probe, 0)
	tokens, at := probed.Tokens(), caret-line.Start
	index := slices.IndexFunc(tokens, func(t notation.Token) bool { return t.Start < at && at < t.End })
	if index < 0 {
		return c, nil, false
	}
	name := tokens[index]
	if name.Kind != notation.TokenDependency && name.Kind != notation.TokenPerson && name.Kind != notation.TokenKeyword {
		return c, nil, false
	}
	taken = map[string]bool{}
	for _, token := range tokens {
		if token != name && (token.Kind == name.Kind || token.Kind == notation.TokenID && name.Kind == notation.TokenDependency) {
			taken[token.Name(probe)] = true
		}
	}
	return Completion{Kind: name.Kind, Start: line.Start + name.Start + 1, End: line.Start + name.End - len(letter)}, taken, true
}

// The ways in which a candidate can match, best first.
const (
	matchExact = iota
	matchPrefix
	matchInName
	matchInLabel
	matchKinds
)

// ranking sorts candidates by how they match, and else keeps their order.
type ranking struct {
	typed   string
	taken   map[string]bool
	byMatch [matchKinds][]Candidate
}

func (r *ranking) offerIDs(tree *notation.Tree) {
	for i := range tree.Nodes {
		if node := &tree.Nodes[i]; node.ID != "" {
			r.offer(Candidate{Name: node.ID, Label: node.Label})
		}
	}
}

// offerByUse offers the people or keywords of all nodes but one, the most used first.
func (r *ranking) offerByUse(tree *notation.Tree, kind notation.TokenKind, except int) {
	uses := map[string]int{}
	for i := range tree.Nodes {
		names := tree.Nodes[i].People
		if kind == notation.TokenKeyword {
			names = tree.Nodes[i].PlainKeywords()
		}
		for _, name := range names {
			if i != except {
				uses[name]++
			}
		}
	}
	for _, name := range slices.SortedFunc(maps.Keys(uses), func(a, b string) int {
		return cmp.Or(cmp.Compare(uses[b], uses[a]), cmp.Compare(a, b))
	}) {
		r.offer(Candidate{Name: name})
	}
}

func (r *ranking) offer(candidate Candidate) {
	found := 0
	for match := range matchKinds {
		if found += len(r.byMatch[match]); found >= MaxCandidates {
			return
		}
		if !r.matches(match, candidate) {
			continue
		}
		if !r.taken[candidate.Name] {
			r.taken[candidate.Name] = true // a duplicate id is offered once
			r.byMatch[match] = append(r.byMatch[match], candidate)
		}
		return
	}
}

func (r *ranking) matches(match int, candidate Candidate) bool {
	switch match {
	case matchExact:
		return candidate.Name == r.typed
	case matchPrefix:
		return hasPrefixFold(candidate.Name, r.typed)
	case matchInName:
		return containsFold(candidate.Name, r.typed)
	}
	return containsFold(candidate.Label, r.typed)
}

// hasPrefixFold ignores case without making a copy, since every node is tried on every keystroke.
func hasPrefixFold(s, prefix string) bool {
	if len(s) > 1 && len(prefix) > 1 && s[0]|prefix[0] < utf8.RuneSelf && !mayFold(s[1], prefix[1]) {
		return false
	}
	for _, want := range prefix {
		have, size := utf8.DecodeRuneInString(s)
		if size == 0 || have != want && unicode.ToLower(have) != unicode.ToLower(want) {
			return false
		}
		s = s[size:]
	}
	return true
}

// containsFold takes a part that is not empty.
func containsFold(s, part string) bool {
	for i := range len(s) {
		if mayFold(s[i], part[0]) && hasPrefixFold(s[i:], part) {
			return true
		}
	}
	return false
}

// mayFold is a quick test whether two characters, by their first bytes, can differ only in case.
func mayFold(a, b byte) bool {
	const caseBit = 'a' - 'A'
	return a|caseBit == b|caseBit || a&b >= utf8.RuneSelf
}

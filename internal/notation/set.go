package notation

import (
	"cmp"
	"slices"
	"strings"

	"werkbaum/internal/plain"
)

// Set makes the line say what want does: its marks, label, id, link, people,
// keywords and dependencies. It writes only what differs, and the order of
// names makes no difference. A new label is quoted as Print does it, so got is
// what the line then really says.
func (l *Line) Set(want Node) (edits []plain.Edit, got Node, err error) {
	if !l.IsNode() {
		return nil, got, ErrNoNode
	}
	// The steps work on a copy of the line, so that they cost little in a long text.
	text := l.text[l.Start:l.Next]
	line := LineAt(text, 0)
	have := line.Node()
	step := func(needed bool, edit func() ([]plain.Edit, error)) {
		if !needed || err != nil {
			return
		}
		var more []plain.Edit
		if more, err = edit(); len(more) > 0 {
			text, edits = plain.Apply(text, more), plain.Compose(edits, more)
			line = LineAt(text, 0)
		}
	}
	// A label that shows the id keeps those words when the id goes.
	relabel := want.Label != have.Label || want.ID == "" && have.Label != have.BareLabel
	step(want.ID != have.ID && want.ID != "", func() ([]plain.Edit, error) { return line.setID(want.ID) })
	step(want.URL != have.URL, func() ([]plain.Edit, error) { return line.setLink(want.URL) })
	step(relabel, func() ([]plain.Edit, error) { return line.setLabel(want.ID, oneLine(want.Label)) })
	step(want.ID == "" && have.ID != "" && !relabel, func() ([]plain.Edit, error) { return line.setID("") })
	step(want.Sign != have.Sign, func() ([]plain.Edit, error) { return line.SetSign(want.Sign) })
	step(want.Status != have.Status, func() ([]plain.Edit, error) { return line.SetStatus(want.Status) })
	step(want.Fold != have.Fold, func() ([]plain.Edit, error) { return line.SetFold(want.Fold) })
	step(want.Size != have.Size, func() ([]plain.Edit, error) { return line.SetSize(want.Size) })
	for _, list := range []struct {
		kind       TokenKind
		have, want []string
	}{
		{TokenPerson, have.People, want.People},
		{TokenKeyword, have.PlainKeywords(), want.PlainKeywords()},
		{TokenDependency, have.Deps, want.Deps},
	} {
		added, dropped := Without(list.want, list.have), Without(list.have, list.want)
		if replaced := replacements(list.have, list.want, added, dropped); replaced != nil {
			step(true, func() ([]plain.Edit, error) { return line.replaceNames(list.kind, replaced) })
			continue
		}
		step(added != nil, func() ([]plain.Edit, error) { return line.addNames(list.kind, added) })
		step(dropped != nil, func() ([]plain.Edit, error) { return line.dropNames(list.kind, dropped) })
	}
	step(want.Schedule() != have.Schedule(), func() ([]plain.Edit, error) { return line.SetSchedule(want.Schedule()) })
	if err != nil {
		return nil, got, err
	}
	for i, edit := range edits {
		edits[i] = Trim(l.text, plain.Edit{Start: l.Start + edit.Start, End: l.Start + edit.End, Text: edit.Text})
	}
	return edits, line.Node(), nil
}

// Without lists the names that are not among the others, each once.
func Without(names, others []string) (rest []string) {
	if len(names) == 0 {
		return nil
	}
	seen := nameSet(others)
	for _, name := range names {
		if !seen[name] {
			rest, seen[name] = append(rest, name), true
		}
	}
	return rest
}

func nameSet(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}

func (l *Line) setID(id string) ([]plain.Edit, error) {
	tokens := l.Tokens()
	switch at := indexOf(tokens, TokenID); {
	case at < 0:
		start := l.Head().End
		return l.checked([]plain.Edit{{Start: start, End: start, Text: "#" + id + ": "}}, func(node *Node) { node.ID = id })
	case id == "":
		return l.checked(l.cut(l.withPunctuation(tokens, at)), func(node *Node) { node.ID = "" })
	default:
		return l.RenameID(tokens[at].Name(l.text), id, TokenID)
	}
}

func (l *Line) setLink(link string) ([]plain.Edit, error) {
	tokens := l.Tokens()
	var edits []plain.Edit
	switch at := indexOf(tokens, TokenURL); {
	case at < 0:
		edits = l.insertWord(tokens, TokenURL, link)
	case link == "":
		edits = l.cut(l.withPunctuation(tokens, at))
	default:
		edits = []plain.Edit{{Start: tokens[at].Start, End: tokens[at].End, Text: link}}
	}
	return l.checked(edits, func(node *Node) { node.URL = link })
}

// setLabel writes the label where the old one starts, and cuts that one's other
// parts. id is the line's own, or empty to remove it.
func (l *Line) setLabel(id, label string) ([]plain.Edit, error) {
	tokens, have := l.Tokens(), l.Node()
	rewritesID := id == "" || have.Label != have.BareLabel || indexOf(tokens, TokenLabel) < 0
	movesLink := false
	var old []Token
	var around surroundings
	for i, token := range tokens {
		switch {
		case token.Kind == TokenLabel:
			old = append(old, l.physicalParts(token)...)
		case token.Kind == TokenID && rewritesID:
			old = append(old, l.withPunctuation(tokens, i))
		case token.Kind == TokenID:
			around.idBefore = old == nil
		case token.Kind == TokenSize:
			around.sizeAfter = old != nil
		case token.Kind == TokenURL && findURL(label, 0) != nowhere:
			if around.linkBefore, movesLink = true, old != nil; movesLink {
				old = append(old, l.withPunctuation(tokens, i))
			}
		}
	}
	written := quoteLabel(label, around)
	if rewritesID {
		written = labelWithID(id, label, around)
	}
	h := readHead(l.content, 0, stageSign)
	if old[0].Start == l.inText(h.end) && !movesLink {
		written = strings.TrimSuffix(quoteStart(l.content[:h.end], written+" "), " ")
	}
	read := readBody(written, around)
	if movesLink { // of several addresses, the first is the link
		written = have.URL + " " + written
	}
	old = l.joinNeighbours(old)
	edits := append([]plain.Edit{l.replaceWord(old[0], written)}, l.cut(old[1:]...)...)
	return l.checked(edits, func(node *Node) {
		node.ID, node.BareLabel, node.URL = id, read.BareLabel, cmp.Or(node.URL, read.URL)
	})
}

// replaceWord keeps the new text apart from the tokens beside it.
func (l *Line) replaceWord(old Token, text string) plain.Edit {
	if old.Start != l.Head().End && !endsFree(l.text[:old.Start]) {
		text = " " + text
	}
	if old.End < l.End && spaceAt(l.text, old.End) == 0 {
		text += " "
	}
	return plain.Edit{Start: old.Start, End: old.End, Text: text}
}

// namesOf is the node's list for a kind of token.
func namesOf(node *Node, kind TokenKind) *[]string {
	switch kind {
	case TokenPerson:
		return &node.People
	case TokenKeyword:
		return &node.Keywords
	}
	return &node.Deps
}

// replacements pairs the dropped names with the added ones, if each takes the place of one.
func replacements(have, want, added, dropped []string) map[string]string {
	if len(have) != len(want) || len(added) != len(dropped) || added == nil {
		return nil
	}
	replaced := map[string]string{}
	for i := range have {
		if have[i] != want[i] {
			replaced[have[i]] = want[i]
		}
	}
	if len(replaced) != len(added) {
		return nil
	}
	return replaced
}

func (l *Line) replaceNames(kind TokenKind, replaced map[string]string) ([]plain.Edit, error) {
	var edits []plain.Edit
	for _, token := range l.Tokens() {
		if token.Kind == kind && replaced[token.Name(l.text)] != "" {
			edits = append(edits, plain.Edit{Start: token.Start + 1, End: token.End, Text: replaced[token.Name(l.text)]})
		}
	}
	return l.checked(edits, func(node *Node) {
		for i, name := range *namesOf(node, kind) {
			(*namesOf(node, kind))[i] = cmp.Or(replaced[name], name)
		}
	})
}

func (l *Line) addNames(kind TokenKind, names []string) ([]plain.Edit, error) {
	tokens := l.Tokens()
	var edits []plain.Edit
	switch last := lastIndexOf(tokens, kind); {
	case kind == TokenPerson:
		edits = l.insertWord(tokens, kind, "@"+strings.Join(names, " @"))
	case kind == TokenKeyword:
		edits = l.insertWord(tokens, kind, "&"+strings.Join(names, " &"))
	case last < 0:
		edits = l.insertWord(tokens, kind, dependencyList(names))
	default:
		edits = []plain.Edit{{Start: tokens[last].End, End: tokens[last].End, Text: ",#" + strings.Join(names, ",#")}}
	}
	return l.checked(edits, func(node *Node) { *namesOf(node, kind) = slices.Concat(*namesOf(node, kind), names) })
}

func (l *Line) dropNames(kind TokenKind, names []string) ([]plain.Edit, error) {
	tokens, dropped := l.Tokens(), nameSet(names)
	var edits []plain.Edit
	var words []Token
	for i := 0; i < len(tokens); i++ {
		switch {
		case tokens[i].Kind != kind:
		case kind != TokenDependency:
			if dropped[tokens[i].Name(l.text)] {
				words = append(words, l.withPunctuation(tokens, i))
			}
		default:
			list, ids, last := l.dependenciesFrom(tokens, i)
			if kept := Without(ids, names); kept == nil {
				words = append(words, list)
			} else if len(kept) < len(ids) {
				edits = append(edits, plain.Edit{Start: list.Start, End: tokens[last].End, Text: dependencyList(kept)})
			}
			i = last
		}
	}
	edits = append(edits, l.cut(l.joinNeighbours(words)...)...)
	slices.SortFunc(edits, func(a, b plain.Edit) int { return cmp.Compare(a.Start, b.Start) })
	return l.checked(edits, func(node *Node) { *namesOf(node, kind) = Without(*namesOf(node, kind), names) })
}

package notation

import (
	"cmp"
	"strings"

	"werkbaum/internal/plain"
)

// Item is a node of the neutral outline, in which other programs' formats and
// the notation meet. Its texts may be anything: Print makes them fit.
type Item struct {
	Label       string
	Description string // lines joined by "\n", paragraphs by "\n\n"

	Sign   Sign // below a root, SignNone is printed as "-"
	Status Status
	Size   Size
	Fold   Fold
	Focus  bool
	Schedule

	ID       string
	Link     string // one that is no web address goes into the description
	People   []string
	Keywords []string
	// Deps are the items that this one waits for. One without an id gets one,
	// made from its label. An item that is not in the outline stands for its ID.
	Deps []*Item

	Children []*Item
}

// Items turns a parsed plan into an outline. Comments are not part of it.
func (t *Tree) Items() []*Item {
	items := make([]Item, len(t.Nodes))
	pick := func(nodes []int) (picked []*Item) {
		for _, node := range nodes {
			picked = append(picked, &items[node])
		}
		return picked
	}
	for i := range t.Nodes {
		node := &t.Nodes[i]
		items[i] = Item{
			Label: node.Label, Description: node.Description,
			Sign: node.Sign, Status: node.Status, Size: node.Size, Fold: node.Fold, Focus: node.Focus,
			Schedule: node.Schedule(), ID: node.ID, Link: node.URL,
			People: node.People, Keywords: node.PlainKeywords(), Children: pick(node.Children),
		}
		for d, target := range node.Targets {
			if target == None {
				items[i].Deps = append(items[i].Deps, &Item{ID: node.Deps[d]})
			} else {
				items[i].Deps = append(items[i].Deps, &items[target])
			}
		}
	}
	return pick(t.Roots)
}

// Print writes an outline as a tidy plan, and leaves the items as they are.
// Text stays text: what would be read as a token is quoted. It fails only if
// the plan would be past the limits of a document.
func Print(roots []*Item) (string, error) {
	p := printer{given: map[*Item]string{}}
	p.claimIDs(roots)
	p.giveIDs(roots)
	p.print(roots, 0)
	if err := plain.CheckLimits(p.text.String()); err != nil {
		return "", err
	}
	return p.text.String(), nil
}

// Print writes the plan tidily, with its settings but without its comments.
func (t *Tree) Print() (string, error) {
	text, err := Print(t.Items())
	if settings := t.Settings.Lines(); err == nil && len(settings) > 0 {
		text = strings.Join(settings, "\n") + "\n" + text
	}
	return text, err
}

const (
	printedLevel = "  "
	// noLabel keeps an item without label and id a node, so that its children keep their parent.
	noLabel = "…"
)

type printer struct {
	text  strings.Builder
	ids   IDs
	given map[*Item]string
}

func (p *printer) claimIDs(items []*Item) {
	for _, item := range items {
		p.ids.Claim(MakeName(item.ID))
		for _, target := range item.Deps {
			p.ids.Claim(MakeName(target.ID))
		}
		p.claimIDs(item.Children)
	}
}

func (p *printer) giveIDs(items []*Item) {
	for _, item := range items {
		for _, target := range item.Deps {
			if p.id(target) == "" {
				p.given[target] = p.ids.New(target.Label)
			}
		}
		p.giveIDs(item.Children)
	}
}

func (p *printer) id(item *Item) string { return cmp.Or(MakeName(item.ID), p.given[item]) }

func (p *printer) print(items []*Item, depth int) {
	for _, item := range items {
		if p.text.Len() > plain.MaxBytes {
			return // deep nesting makes the text grow with the square of the depth
		}
		indentation := strings.Repeat(printedLevel, depth)
		link, isAddress := MakeLink(item.Link)
		p.text.WriteString(indentation + p.line(item, link, depth) + "\n")
		description := item.Description
		if !isAddress {
			description += "\n" + item.Link
		}
		for _, line := range DescriptionLines(description) {
			// An empty line keeps its space, without which the web editor takes it for a node.
			p.text.WriteString(indentation + printedLevel + QuoteMark + " " + InQuote(line) + "\n")
		}
		p.print(item.Children, depth+1)
	}
}

func (p *printer) line(item *Item, link string, depth int) string {
	sign := item.Sign
	if sign == SignNone && depth > 0 {
		sign = SignAll
	}
	var head string
	for _, mark := range [...]string{sign.Mark(), item.Status.Box(), item.Fold.String()} {
		if mark != "" {
			head += mark + " "
		}
	}
	id, label := p.id(item), oneLine(item.Label)
	if label == "" && id == "" {
		label = noLabel
	}
	around := surroundings{sizeAfter: item.Size != SizeNone}
	var words []string
	if link != "" && findURL(label, 0) != nowhere { // of several addresses, the first is the link
		words, link, around.linkBefore = append(words, link), "", true
	}
	words = append(words, labelWithID(id, label, around))
	if item.Size != SizeNone {
		words = append(words, "("+item.Size.String()+")")
	}
	words = appendNames(words, "@", MakeNames(item.People))
	words = appendNames(words, "&", MakeNames(item.Keywords))
	words = appendNames(words, "&", item.Schedule.Keywords())
	if len(item.Deps) > 0 {
		deps := make([]string, len(item.Deps))
		for i, target := range item.Deps {
			deps[i] = p.id(target)
		}
		words = append(words, dependencyList(MakeNames(deps)))
	}
	if link != "" {
		words = append(words, link)
	}
	if item.Focus {
		words = append(words, focusMark)
	}
	return head + quoteStart(head, strings.Join(words, " "))
}

func appendNames(words []string, sigil string, names []string) []string {
	for _, name := range names {
		words = append(words, sigil+name)
	}
	return words
}

func dependencyList(ids []string) string { return ":#" + strings.Join(ids, ",#") }

package tracker

// How a plan names Taiga's tickets. The web editor has the same rules, and plans are shared with it.

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
)

const projectKeyword = "taiga."

// taigaProjects gives each node its own project, else that of its nearest ancestor that has one.
func taigaProjects(tree *notation.Tree) []string {
	projects := make([]string, len(tree.Nodes))
	for i := range tree.Nodes {
		node := &tree.Nodes[i]
		if node.Parent != notation.None {
			projects[i] = projects[node.Parent]
		}
		for _, keyword := range node.Keywords {
			if slug, ok := strings.CutPrefix(keyword, projectKeyword); ok && slug != "" {
				projects[i] = slug
				break
			}
		}
	}
	return projects
}

func (t *taiga) ref(project string, sort Sort, digits string) (Ref, bool) {
	number, err := strconv.ParseUint(digits, 10, 31)
	return Ref{t.Web, project, sort, int(number)}, err == nil && project != ""
}

// named reads "US-12" or "T-45".
func (t *taiga) named(project, name string) (Ref, bool) {
	if digits, ok := strings.CutPrefix(name, "US-"); ok {
		return t.ref(project, Story, digits)
	}
	if digits, ok := strings.CutPrefix(name, "T-"); ok {
		return t.ref(project, Task, digits)
	}
	return Ref{}, false
}

func (t *taiga) refOf(node *notation.Node, project string) (Ref, bool) {
	if ref, ok := t.named(project, node.ID); ok {
		return ref, true
	}
	for word := range strings.FieldsSeq(node.BareLabel) {
		if name, marked := strings.CutPrefix(word, "#"); marked {
			if ref, ok := t.named(project, name); ok {
				return ref, true
			}
		}
	}
	return Ref{}, false
}

func (t *taiga) Links(tree *notation.Tree) (links []Link) {
	for node, project := range taigaProjects(tree) {
		if project == "" {
			continue
		}
		if ref, ok := t.refOf(&tree.Nodes[node], project); ok {
			links = append(links, Link{node, ref})
		}
	}
	return links
}

func (t *taiga) ProjectAt(tree *notation.Tree, node int) string { return taigaProjects(tree)[node] }

func (t *taiga) WriteLink(d *outline.Draft, node int, ref Ref) error {
	words := "#" + ref.String()
	if t.ProjectAt(d.Tree(), node) != ref.Project {
		if !notation.IsName(ref.Project) {
			return ErrNotTicket
		}
		words = "&" + projectKeyword + ref.Project + " " + words
	}
	return d.Append(node, words)
}

var taigaPages = map[Sort]string{Story: "us", Task: "task"}

func (t *taiga) page(ref Ref) string {
	return fmt.Sprintf("%s/project/%s/%s/%d", t.Web, url.PathEscape(ref.Project), taigaPages[ref.Sort], ref.Number)
}

// Parse takes a bare number for a story, and then for a task.
func (t *taiga) Parse(text, project string) (refs []Ref) {
	name := strings.ToUpper(strings.TrimPrefix(text, "#"))
	if ref, ok := t.named(project, name); ok {
		return []Ref{ref}
	}
	path := t.pathBelow(text)
	for _, sort := range []Sort{Story, Task} {
		ref, ok := t.ref(project, sort, name)
		if len(path) >= 4 && path[0] == "project" && path[2] == taigaPages[sort] {
			ref, ok = t.ref(path[1], sort, path[3])
		}
		if ok {
			refs = append(refs, ref)
		}
	}
	return refs
}

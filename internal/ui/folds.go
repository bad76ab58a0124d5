package ui

import (
	"encoding/json"
	"slices"
	"sync"

	"werkbaum/internal/change"
	"werkbaum/internal/outline"
	"werkbaum/internal/store"
	"werkbaum/internal/ui/editor"
	"werkbaum/internal/ui/kit"
)

// foldRecord is what the profile keeps of a document's folds.
type foldRecord struct {
	Diagram      *change.Bookmarks `json:"diagram,omitempty"`
	Text         *change.Bookmarks `json:"text,omitempty"`
	Descriptions bool              `json:"descriptions,omitempty"` // the text's description part is folded
}

// foldStore keeps the folds of both panes in the profile, off the UI thread. They
// are only a convenience, so a profile that cannot be read or written is no error.
type foldStore struct {
	profile *store.Profile
	front   *front
	editor  *editor.Editor

	running sync.WaitGroup
	writing sync.Mutex // held by whoever writes the unsaved changes
	mu      sync.Mutex
	unsaved map[foldKey]func(*foldRecord) // of each, only the newest counts
}

type foldKey struct {
	document string
	ofText   bool
}

func newFoldStore(profile *store.Profile, front *front, text *editor.Editor) *foldStore {
	s := &foldStore{profile: profile, front: front, editor: text, unsaved: map[foldKey]func(*foldRecord){}}
	text.OnFolds = s.saveText
	return s
}

// documentFolds is the diagram.Memory of one document.
type documentFolds struct {
	*foldStore
	id string
}

// Load implements diagram.Memory. The diagram calls it for its first plan, so the text can be folded too.
func (d documentFolds) Load() *change.Bookmarks {
	d.write()
	record := d.read(d.id)
	if record.Text != nil {
		kit.Post(func() { d.foldText(record) })
	}
	return record.Diagram
}

// Save implements diagram.Memory.
func (d documentFolds) Save(folded func() *change.Bookmarks) {
	d.update(foldKey{document: d.id}, func(r *foldRecord) { r.Diagram = folded() })
}

func (d documentFolds) foldText(record foldRecord) {
	if d.front.state.ID != d.id || !d.front.isRead() {
		return
	}
	var lines []int
	tree := d.front.reading.plan.Tree
	for node, folded := range record.Text.In(tree) {
		if folded {
			lines = append(lines, tree.Nodes[node].Line)
		}
	}
	if record.Descriptions && tree.SeparatorLine > 0 {
		lines = append(lines, tree.SeparatorLine)
	}
	slices.Sort(lines)
	d.editor.Folds.SetLines(lines)
}

func (s *foldStore) saveText() {
	if !s.front.isRead() {
		return
	}
	tree, lines := s.front.reading.plan.Tree, s.editor.Folds.Lines()
	s.update(foldKey{s.front.state.ID, true}, func(r *foldRecord) {
		if r.Text, r.Descriptions = nil, slices.Contains(lines, tree.SeparatorLine); len(lines) > 0 {
			r.Text = new(change.Bookmark(tree, outline.OnLines(tree, lines...)))
		}
	})
}

func (s *foldStore) update(key foldKey, change func(*foldRecord)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unsaved[key] = change
	s.running.Go(s.write)
}

func (s *foldStore) read(document string) (record foldRecord) {
	text, _ := s.profile.Settings.View(document)
	if json.Unmarshal([]byte(text), &record) != nil {
		return foldRecord{}
	}
	return record
}

func (s *foldStore) write() {
	s.writing.Lock()
	defer s.writing.Unlock()
	s.mu.Lock()
	unsaved := s.unsaved
	s.unsaved = map[foldKey]func(*foldRecord){}
	s.mu.Unlock()
	for key, change := range unsaved {
		record := s.read(key.document)
		change(&record)
		text, _ := json.Marshal(record) // strings and numbers cannot fail
		_ = s.profile.Settings.SetView(key.document, string(text))
	}
}

func (s *foldStore) wait() { s.running.Wait() }

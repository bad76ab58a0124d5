package stress

import (
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/internal/workspace"
	"werkbaum/internal/workspace/workspacetest"
)

// What a window says to the test.
const (
	didOperation = "."
	atRest       = "at rest"
)

// A document is a root and a few items, and each holds a token that is made up
// for one edit. Writers collide on the root. On items they do not, so every item
// must stay in the text until somebody drops it.
const (
	rootStart = "#root: "
	mostItems = 12
)

// itemLine is from a few bytes to several pages long. Its id keeps a new item in
// the place of a dropped one from counting as that one, renamed.
func itemLine(token string) string {
	return "  - [ ] #" + token + ": " + itemLabel(token)
}

func itemLabel(token string) string {
	return strings.Repeat(" "+token, 1<<(crc32.ChecksumIEEE([]byte(token))%10))[1:]
}

func textOf(root string, items []string) string {
	text := rootStart + root + "\n"
	for _, item := range items {
		text += itemLine(item) + "\n"
	}
	return text
}

func tokensOf(text string) (root string, items []string) {
	for line := range strings.Lines(text) {
		if token, isRoot := strings.CutPrefix(line, rootStart); isRoot {
			root = strings.TrimSpace(token)
		} else if words := strings.Fields(line); len(words) > 4 {
			items = append(items, words[4])
		}
	}
	return root, items
}

// window is a user at a real workspace, who writes down what happens.
type window struct {
	*workspace.Workspace
	name    string
	profile *store.Profile
	loop    *workspacetest.Loop
	journal *journal
	random  *rand.Rand

	count       int     // of tokens and names made up
	holds       string  // the document whose lock the journal says it has
	unconfirmed []event // what the journal is to say once the edits in front are stored
}

func runWindow(args []string) (err error) {
	seed, _ := strconv.ParseUint(args[3], 10, 64)
	w := &window{name: args[2], loop: workspacetest.NewLoop(), random: rand.New(rand.NewPCG(seed, 0))}
	if w.journal, err = openJournal(args[1]); err != nil {
		return err
	}
	if w.profile, err = store.Open(args[0], store.Options{}); err != nil {
		return err
	}
	if w.Workspace, err = workspace.Start(w.profile, clockwork.NewRealClock(), workspace.LastActive()); err != nil {
		return err
	}
	w.Attach(w.loop.Post, nil)

	orders := make(chan string, 3)
	go func() {
		for range cap(orders) {
			orders <- storetest.Await("")
		}
	}()
	for len(orders) == 0 {
		w.observe()
		if err := w.operate(); !expected(err) {
			return err
		}
	}
	return errors.Join(w.rest(orders), w.Shutdown())
}

// expected reports whether the other windows are reason enough for an error.
func expected(err error) bool {
	if errors.Is(err, store.ErrDamaged) {
		return false
	}
	reasons := []error{nil, store.ErrBusy, workspace.ErrDeleted, workspace.ErrViewOnly, workspace.ErrOpening, workspace.ErrCancelled}
	return slices.ContainsFunc(reasons, func(reason error) bool { return errors.Is(err, reason) })
}

func (w *window) rest(orders chan string) error {
	<-orders
	if err := w.await("storing", func() bool { return w.call(w.Close) == nil }); err != nil {
		return err
	}
	w.observe()
	fmt.Println(atRest)
	if err := w.await("the list", func() bool { return len(orders) > 0 }); err != nil {
		return err
	}
	want := <-orders
	w.loop.Run(patience/4, func() bool { return w.listDigest() == want })
	fmt.Println(w.listDigest())
	<-orders
	return nil
}

// listDigest leaves out the document in front if only this window lists it.
func (w *window) listDigest() string {
	state := w.State()
	_, stored := w.profile.Entry(state.ID)
	return digest(slices.DeleteFunc(slices.Clone(w.List()), func(entry store.Entry) bool {
		return entry.ID == state.ID && (state.DeletedElsewhere || !stored)
	}))
}

func (w *window) note(kind eventKind, doc string) {
	w.journal.add(event{window: w.name, kind: kind, doc: doc})
}

// observe writes down what the window shows.
func (w *window) observe() {
	state := w.State()
	if w.awaitsWrite(state.ID) && state.Storage == workspace.Stored {
		for _, e := range w.unconfirmed {
			w.journal.add(e)
		}
		w.note(revived, state.ID)
		w.unconfirmed = nil
	}
	if state.Access == workspace.Editing && !state.Opening && w.holds != state.ID {
		w.holds = state.ID
		w.note(held, state.ID)
	}
}

func (w *window) awaitsWrite(doc string) bool {
	return len(w.unconfirmed) > 0 && w.unconfirmed[0].doc == doc
}

func (w *window) mayLeave() {
	w.note(leaving, w.holds)
	w.holds = ""
}

func (w *window) await(what string, condition func() bool) error {
	if !w.loop.Run(patience, condition) {
		return fmt.Errorf("%s waited in vain for %s: %+v", w.name, what, w.State())
	}
	return nil
}

func (w *window) call(operation func(done func(error))) (result error) {
	finished := false
	operation(func(err error) { finished, result = true, err })
	if err := w.await("an operation", func() bool { return finished }); err != nil {
		return err
	}
	return result
}

func (w *window) makeUp() string {
	w.count++
	return newToken(w.name, w.count)
}

// newToken is never the start of another, since an id that grows in its place
// counts as the same one, still being typed.
func newToken(process string, number int) string { return fmt.Sprint(process, "x", number, "x") }

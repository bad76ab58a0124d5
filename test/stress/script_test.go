package stress

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"

	"werkbaum/internal/library"
	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
)

// script edits by node beside the windows, as `werkbaum add`, `set` and `remove` do.
type script struct {
	name    string
	library *library.Library
	journal *journal
	random  *rand.Rand
}

func runScript(args []string) (err error) {
	seed, _ := strconv.ParseUint(args[3], 10, 64)
	s := &script{name: args[2], random: rand.New(rand.NewPCG(seed, 0))}
	if s.journal, err = openJournal(args[1]); err != nil {
		return err
	}
	profile, err := store.Open(args[0], store.Options{})
	if err != nil {
		return err
	}
	s.library = library.New(profile)
	stop := make(chan string, 1)
	go func() { stop <- storetest.Await("") }()
	for n := 1; ; n++ {
		if err := s.edit(hotID(s.random.IntN(hotDocuments)), newToken(s.name, n)); !expected(err) {
			return err
		}
		fmt.Println(didOperation)
		select {
		case <-stop:
			fmt.Println(atRest)
			return nil
		case <-time.After(10 * time.Millisecond): // about what the next command takes to start
		}
	}
}

func (s *script) edit(id, token string) error {
	doc, err := s.library.Get(id)
	if err != nil {
		return err
	}
	edit, result := s.add, added
	if s.random.IntN(3) == 0 {
		edit, result = s.setRoot, confirmed
	}
	_, err = doc.Edit(context.Background(), func(text string) (string, error) {
		draft := outline.NewDraft(notation.Parse(text))
		err := edit(draft, id, token)
		return draft.Text(), err
	})
	if err == nil {
		s.journal.add(event{window: s.name, kind: result, doc: id, token: token})
		s.journal.add(event{window: s.name, kind: scripted, doc: id})
	}
	return err
}

func (s *script) setRoot(draft *outline.Draft, doc, token string) error {
	root, _ := tokensOf(draft.Text())
	s.journal.add(event{s.name, editing, doc, token, root})
	return draft.Set([]int{0}, outline.Label(token))
}

func (s *script) add(draft *outline.Draft, doc, token string) error {
	if _, items := tokensOf(draft.Text()); len(items) >= mostItems {
		at := s.random.IntN(len(items))
		s.journal.add(event{window: s.name, kind: dropping, doc: doc, token: items[at]})
		if err := draft.Remove([]int{1 + at}); err != nil {
			return err
		}
	}
	at, err := outline.FindPosition(draft.Tree(), "#root", "", "")
	if err == nil {
		_, err = draft.Add(at, itemLabel(token), outline.ID(token), outline.Status(notation.StatusPlanned))
	}
	return err
}

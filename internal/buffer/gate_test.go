package buffer

import (
	"errors"
	"testing"

	"pgregory.net/rapid"

	"werkbaum/internal/plain"
)

var errViewing = errors.New("viewing only")

// keeper is an owner that keeps its own copy from what it is told.
type keeper struct {
	refusal error
	text    string
}

func (k *keeper) MayEdit() error       { return k.refusal }
func (k *keeper) Edited(change Change) { k.text = plain.Apply(k.text, change.Edits) }

var motions = []Motion{(*Snapshot).NextChar, (*Snapshot).PrevChar, (*Snapshot).NextWord, (*Snapshot).PrevWord, (*Snapshot).Home}

// act does something that a user can do.
func act(t *rapid.T, b *Buffer) error {
	offsets := rapid.IntRange(0, b.Snapshot().Len())
	actions := []func() error{
		func() error { return b.Type(rapid.SampledFrom(bits).Draw(t, "typed")) },
		func() error { return b.Delete(rapid.SampledFrom(motions).Draw(t, "motion")) },
		func() error { return b.Insert(texts().Draw(t, "pasted")) },
		func() error { return b.ApplyInPlace(drawEdits(t, b.String())) },
		func() error { return b.ReplaceAll(texts().Draw(t, "version")) },
		func() error { _, err := b.ReplaceMatches(Query{Text: "A"}, "\n"); return err },
		func() error { b.Select(Selection{offsets.Draw(t, "anchor"), offsets.Draw(t, "caret")}); return nil },
		func() error { b.MoveTo(offsets.Draw(t, "caret"), false); return nil },
		b.Undo,
		b.Redo,
	}
	return rapid.SampledFrom(actions).Draw(t, "action")()
}

func TestUndoRestoresEveryByte(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		owner := &keeper{text: texts().Draw(t, "start")}
		start, b := owner.text, New(owner.text, owner)
		for range rapid.IntRange(1, 25).Draw(t, "steps") {
			must(t, act(t, b))
		}
		end, undone := b.String(), 0
		for ; b.CanUndo(); undone++ {
			must(t, b.Undo())
		}
		if b.String() != start {
			t.Fatalf("undone to %q", b.String())
		}
		for range undone {
			must(t, b.Redo())
		}
		if b.String() != end || owner.text != end {
			t.Fatalf("redone to %q; the owner has %q; want %q", b.String(), owner.text, end)
		}
	})
}

func TestNothingChangesBehindAClosedGate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		owner := &keeper{text: texts().Draw(t, "start")}
		b := New(owner.text, owner)
		for range 5 {
			must(t, act(t, b))
		}
		owner.refusal = errViewing
		text, undo, redo := b.Snapshot(), b.CanUndo(), b.CanRedo()
		for range 10 {
			if err := act(t, b); err != nil && !errors.Is(err, errViewing) {
				t.Fatal(err)
			}
		}
		if b.Snapshot() != text || b.CanUndo() != undo || b.CanRedo() != redo {
			t.Fatal("the buffer changed")
		}
	})
}

func TestOutsideChangesPassAClosedGateAndReachOnlyObservers(t *testing.T) {
	owner := &keeper{refusal: errViewing}
	b, heard := New("", owner), 0
	stop := b.Observe(func(change Change) {
		if change.Outside {
			heard++
		}
	})
	b.Follow("one\n")
	b.Follow(plain.Apply(b.String(), []plain.Edit{{Text: "zero\n"}}))
	stop()
	b.Follow("zero\none\ntwo\n")
	if heard != 2 || owner.text != "" || b.String() != "zero\none\ntwo\n" {
		t.Errorf("heard %d changes; the owner has %q, the buffer %q", heard, owner.text, b.String())
	}
}

func TestTheHistoryIsBounded(t *testing.T) {
	b := New("", nil)
	for range maxSteps + 50 {
		must(t, b.Insert("x"))
	}
	for b.CanUndo() {
		must(t, b.Undo())
	}
	if b.Snapshot().Len() != 50 {
		t.Errorf("%d edits cannot be undone, want 50", b.Snapshot().Len())
	}
}

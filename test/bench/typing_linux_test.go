package bench

import (
	"testing"
	"time"

	"werkbaum/internal/store"
)

const keys = 50

// BenchmarkKeyToFrame times keys until the first frame in which each pane has changed.
func BenchmarkKeyToFrame(b *testing.B) {
	b.Run("empty", func(b *testing.B) {
		r := newRig(b, "")
		r.open("empty")
		var frames []time.Duration
		for range 2 * keys {
			character, _ := r.timeKey(false)
			frames = append(frames, character)
		}
		report(b, "frame", frames)
	})
	for _, view := range []struct{ name, key string }{{"diagram", "ctrl+5"}, {"tasks", "ctrl+6"}, {"timeline", "ctrl+7"}} {
		b.Run(view.name, func(b *testing.B) { timeKeysIn(b, view.key) })
	}
}

func timeKeysIn(b *testing.B, viewKey string) {
	atEachSize(b, func(b *testing.B, nodes int) {
		text := fullPlan(nodes)
		r := newRig(b, text)
		w := r.openToType(text)
		w.Press(viewKey)
		r.awaitRest(w)
		var characters, diagrams []time.Duration
		for range keys {
			character, diagram := r.timeKey(true)
			characters, diagrams = append(characters, character), append(diagrams, diagram)
		}
		report(b, "character", characters)
		report(b, "picture", diagrams)
	})
}

func (r *rig) timeKey(hasDiagram bool) (character, diagram time.Duration) {
	before := r.look()
	r.pause()
	pressed := r.press(r.nextKey())
	for character == 0 || hasDiagram && diagram == 0 {
		frame := r.nextFrame()
		if character == 0 && frame.text != before.text {
			character = frame.at.Sub(pressed)
		}
		if diagram == 0 && frame.diagram != before.diagram {
			diagram = frame.at.Sub(pressed)
		}
	}
	return character, diagram
}

func BenchmarkKeyToStored(b *testing.B) {
	text := everydayPlan()
	r := newRig(b, text)
	r.openToType(text)
	writes := watchFile(b, r.profile.Path(document), written)
	var times []time.Duration
	for range 2 * keys {
		r.pause()
		pressed := r.press(r.nextKey())
		var stored time.Time
		stored, text = r.awaitOtherText(writes, text)
		times = append(times, stored.Sub(pressed))
	}
	report(b, "stored", times)
}

// awaitOtherText waits for the write that replaces the document's text.
func (r *rig) awaitOtherText(writes <-chan time.Time, before string) (time.Time, string) {
	for {
		at := next(r.b, writes)
		if text := r.load().Text; text != before {
			return at, text
		}
	}
}

func (r *rig) load() store.Document {
	doc, err := r.profile.Load(document)
	must(r.b, err)
	return doc
}

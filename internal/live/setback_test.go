package live_test

import (
	"os"
	"path/filepath"
	"testing"

	"werkbaum/internal/live"
	"werkbaum/internal/live/livetest"
	"werkbaum/internal/live/server"
	"werkbaum/test/expect"
)

func TestAPatchThatTakesBackOwnLinesIsASetback(t *testing.T) {
	const (
		base = "Plan\n  - [ ] Roof\n  - Walls\n  - Floor"
		mine = "Plan\n  - [x] Roof\n  - Walls\n  - Door\n  - Window\n  - Floor"
	)
	for name, c := range map[string]struct {
		theirs string
		want   live.Setback
	}{
		"a whole older text":     {"Barn\n  - [ ] Roof\n  - Walls\n  - Floor", live.TakenBack},
		"one line removed":       {"Plan\n  - [x] Roof\n  - Walls\n  - Door\n  - Floor", live.TakenBack},
		"one line reverted":      {"Plan\n  - [ ] Roof\n  - Walls\n  - Door\n  - Window\n  - Floor", live.TakenBack},
		"one line worked on":     {"Plan\n  - [x] Roof\n  - Walls\n  - Door (S)\n  - Window\n  - Floor", live.NoSetback},
		"lines moved":            {"Plan\n  - [x] Roof\n    - Window\n  - Walls\n  - Floor\n    - Door", live.NoSetback},
		"another's line removed": {"Plan\n  - [x] Roof\n  - Door\n  - Window\n  - Floor", live.NoSetback},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, base)
			r.edit(mine)
			r.agreesOn(mine)
			// The window is closed meanwhile, and the next one knows only the record.
			record, err := r.disk.Encode()
			expect.NoError(t, err)
			state, err := live.DecodeState(record)
			expect.NoError(t, err)
			r.write(c.theirs)
			r.Machine, r.out = live.NewMachine(state, r.clock.Now()), nil
			r.agreesOn(c.theirs)
			expect.Alike(t, r.TakeSetback(), c.want)
			expect.Alike(t, r.TakeSetback(), live.NoSetback)
			if c.want == live.NoSetback {
				expect.Alike(t, len(r.rescues), 0)
			} else {
				expect.Alike(t, r.rescues, []live.Rescue{{Text: mine, Reason: live.LostConflict}})
			}
		})
	}
}

// The feed's changes are then those of another text with the same number.
func TestAServerThatWentBackAndHasMovedOnSinceIsNoticed(t *testing.T) {
	for name, others := range map[string][]string{
		"its changes fit":        {"a\nother\nc", "a\nagain\nc"},
		"its changes do not fit": {"a\nb\nc\nd", "a\nb\nc\nagain"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, "a")
			file := filepath.Join(r.dir, server.FileName)
			backup, err := os.ReadFile(file)
			expect.NoError(t, err)
			r.write("a\nforgotten\nlost")
			r.agreesOn("a\nforgotten\nlost")
			expect.NoError(t, r.server.Close())
			expect.NoError(t, os.WriteFile(file, backup, 0o600))
			r.server = livetest.Open(t, r.dir, r.clock)
			for _, text := range others {
				r.write(text)
			}
			r.lose(r.serve(live.Poll))
			r.agreesOn(others[1])
			expect.Alike(t, r.rescues[len(r.rescues)-1], live.Rescue{Text: "a\nforgotten\nlost", Reason: live.BeforeReload})
			expect.Alike(t, r.TakeSetback(), live.WentBack)
		})
	}
}

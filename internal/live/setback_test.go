package live_test

import (
	"testing"

	"werkbaum/internal/live"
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
			must(t, err)
			state, err := live.DecodeState(record)
			must(t, err)
			r.write(c.theirs)
			r.Machine, r.out = live.NewMachine(state, r.clock.Now()), nil
			r.agreesOn(c.theirs)
			equal(t, r.TakeSetback(), c.want)
			equal(t, r.TakeSetback(), live.NoSetback)
			if c.want == live.NoSetback {
				equal(t, len(r.rescues), 0)
			} else {
				equal(t, r.rescues, []live.Rescue{{Text: mine, Reason: live.LostConflict}})
			}
		})
	}
}

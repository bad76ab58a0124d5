package editor

import (
	"fyne.io/fyne/v2"

	"werkbaum/internal/ui/kit"
)

// input is a key or a command that was kept back.
type input struct {
	run func()
	// forward sends a key elsewhere; nil for a command.
	forward func(to fyne.Focusable)
}

// Hold keeps back all keys and commands until Release, as while the document
// that they are meant for is still opening.
func (e *Editor) Hold() { e.holding = true }

// Release ends Hold. With replay, what was kept back now happens, in order and
// until something calls Hold again; without, it is dropped.
func (e *Editor) Release(replay bool) {
	if e.holding = false; !replay {
		e.held = nil
	}
	if !e.replaying {
		e.replaying, e.keyboardBefore = true, e.keyboard()
	}
	for len(e.held) > 0 && !e.holding {
		next := e.held[0]
		e.held = e.held[1:]
		// What was typed after Ctrl+F, say, was meant for the field that it opens.
		if now := e.keyboard(); next.forward != nil && now != nil && now != e.keyboardBefore && now != e.area {
			next.forward(now)
		} else {
			next.run()
		}
	}
	e.replaying = len(e.held) > 0
}

func (e *Editor) keyboard() fyne.Focusable {
	if canvas := kit.CanvasOf(e); canvas != nil {
		return canvas.Focused()
	}
	return nil
}

// unlessHeld runs a command now, or after Release.
func (e *Editor) unlessHeld(command func()) { e.take(input{run: command}) }

func (e *Editor) take(next input) {
	if e.holding {
		e.held = append(e.held, next)
	} else {
		next.run()
	}
}

func (e *Editor) typed(r rune) {
	e.take(input{func() { e.typeRune(r) }, func(to fyne.Focusable) { to.TypedRune(r) }})
}

func (e *Editor) pressed(chord kit.Chord) {
	e.take(input{func() { e.press(chord) }, func(to fyne.Focusable) { kit.SendChord(to, chord) }})
}

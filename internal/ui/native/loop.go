//go:build cgo

package native

import (
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"

	"fyne.io/fyne/v2"
)

// loop lets goroutines reach the UI thread, until the window is about to go. While
// Fyne stops, fyne.Do may send on a closed channel, and afterwards it runs a
// function on the goroutine that calls it. Either would endanger the last flush.
type loop struct {
	ending atomic.Bool
}

func (l *loop) post(run func()) {
	if !l.ending.Load() {
		fyne.Do(run)
	}
}

// endWith watches both ways in which Fyne stops: its window closes, or a signal comes.
func (l *loop) endWith(application fyne.App, window fyne.Window) {
	window.SetOnClosed(func() { l.ending.Store(true) })
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		<-signals
		// Fyne quits by itself too, but not on a signal that comes before it runs.
		if !l.ending.Swap(true) {
			fyne.Do(application.Driver().Quit)
		}
	}()
}

// dropStopHook takes away the hook with which Fyne saves its preferences, which
// we do not use. Fyne sends it to the UI thread just as it closes that thread's
// queue. If it comes too late, Run waits for it for ever, and the process keeps
// its locks without a window. SetOnStopped would bring the same back.
func dropStopHook(application fyne.App) {
	application.Lifecycle().(interface{ SetOnStoppedHookExecuted(func()) }).SetOnStoppedHookExecuted(nil)
}

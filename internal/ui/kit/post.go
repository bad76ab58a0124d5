package kit

import "sync/atomic"

var poster atomic.Pointer[func(func())]

// UsePost names the way to the UI thread. Until then, Post drops its work.
func UsePost(post func(func())) { poster.Store(&post) }

// Post has the UI thread run a function, unless the window is closing. Any
// goroutine may call it. Fyne's own way can panic while Fyne stops, which is
// before the last keys are stored.
func Post(run func()) {
	if post := poster.Load(); post != nil {
		(*post)(run)
	}
}

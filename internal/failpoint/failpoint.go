// Package failpoint names the steps at which a write can fail or a process can
// die, so that tests can make each of them happen. Only a test installs a hook;
// nothing outside the process can.
package failpoint

import "sync/atomic"

// Hook is told of every step that is reached. Its error becomes the step's error.
type Hook func(name string) error

var installed atomic.Pointer[Hook]

// At marks a step. Treat its error like the failure of the step itself.
func At(name string) error {
	if hook := installed.Load(); hook != nil {
		return (*hook)(name)
	}
	return nil
}

// Install sets the hook of this process and returns a function that removes it.
func Install(hook Hook) (remove func()) {
	installed.Store(&hook)
	return func() { installed.Store(nil) }
}

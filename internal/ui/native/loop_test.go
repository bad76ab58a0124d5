//go:build cgo

package native

import (
	"os"
	"testing"
)

func TestFyneHasNothingToRunWhileItStops(t *testing.T) {
	for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "USERPROFILE"} {
		t.Setenv(variable, os.DevNull) // or Fyne makes a folder for the app, from a goroutine that outlives the test
	}
	hooks := newApp().Lifecycle().(interface{ OnStopped() func() })
	if hooks.OnStopped() != nil {
		t.Error("there is a hook for the stop, with which Run can hang")
	}
}

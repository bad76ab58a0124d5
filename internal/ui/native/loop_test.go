//go:build cgo

package native

import "testing"

func TestFyneHasNothingToRunWhileItStops(t *testing.T) {
	for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "USERPROFILE"} {
		t.Setenv(variable, t.TempDir()) // Fyne makes a folder for the app
	}
	hooks := newApp().Lifecycle().(interface{ OnStopped() func() })
	if hooks.OnStopped() != nil {
		t.Error("there is a hook for the stop, with which Run can hang")
	}
}

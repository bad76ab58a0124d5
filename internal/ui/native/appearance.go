//go:build cgo

package native

import (
	"cmp"
	"runtime"

	"fyne.io/fyne/v2"

	"werkbaum/internal/ui/kit"
)

// appearance keeps the theme light or dark: as the user chose, else as the system is.
// It belongs to the UI thread.
type appearance struct {
	settings fyne.Settings
	chosen   kit.Appearance
	system   kit.Appearance // FollowSystem where Fyne knows it
	// early holds until Fyne runs, where it is Fyne that follows the system. It
	// does so only if it finds that no theme has been set when it starts.
	early bool
}

func followSystem(application fyne.App, post func(func())) *appearance {
	a := &appearance{settings: application.Settings(), early: runtime.GOOS != "linux"}
	if !a.early {
		a.system = watchPortal(func(system kit.Appearance) {
			post(func() {
				a.system = system
				a.apply()
			})
		})
	}
	return a
}

func (a *appearance) choose(chosen kit.Appearance) {
	a.chosen = chosen
	a.apply()
}

// started is to be called once Fyne runs.
func (a *appearance) started() {
	if a.early {
		a.early = false
		a.apply()
	}
}

func (a *appearance) apply() {
	theme := kit.Theme{Appearance: cmp.Or(a.chosen, a.system)}
	if a.early {
		a.settings.(interface{ OverrideTheme(fyne.Theme, string) }).OverrideTheme(theme, "")
	} else {
		a.settings.SetTheme(theme)
	}
}

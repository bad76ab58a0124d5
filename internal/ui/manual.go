package ui

import (
	"context"
	"os"
	"path/filepath"

	"werkbaum/internal/i18n"
	"werkbaum/internal/manual"
)

// help shows the manual in the browser, from files that it writes to the user's cache.
type help struct {
	dialogs    *dialogs
	background *background
}

func (h help) showManual() {
	h.background.run(i18n.T("command.manual"), func(context.Context, func(float64)) func() {
		cache, err := os.UserCacheDir()
		var first string
		if err == nil {
			first, err = manual.Write(filepath.Join(cache, "werkbaum", "manual"))
		}
		return func() {
			if err == nil {
				err = showFile(first)
			}
			h.dialogs.report(err)
		}
	})
}

//go:build deps

// Package deps keeps modules in go.mod until the code that uses them has landed.
package deps

import (
	_ "codeberg.org/go-pdf/fpdf"
	_ "fyne.io/fyne/v2/app"
	_ "fyne.io/fyne/v2/dialog"
	_ "fyne.io/fyne/v2/test"
	_ "github.com/adrg/xdg"
	_ "github.com/aymanbagabas/go-udiff"
	_ "github.com/fsnotify/fsnotify"
	_ "github.com/go-text/typesetting/fontscan"
	_ "github.com/gofrs/flock"
	_ "github.com/google/go-cmp/cmp"
	_ "github.com/google/uuid"
	_ "github.com/jonboulle/clockwork"
	_ "github.com/rivo/uniseg"
	_ "github.com/rogpeppe/go-internal/testscript"
	_ "go.etcd.io/bbolt"
	_ "golang.org/x/image/vector"
	_ "golang.org/x/time/rate"
	_ "pgregory.net/rapid"
)

//go:build cgo

package main

import (
	"werkbaum/internal/cli"
	"werkbaum/internal/ui/native"
)

// windows joins the command line to the real display. Neither knows the other.
type windows struct{ native.Display }

func (w windows) Run(start cli.WindowStart) error { return w.Display.Run(native.Start(start)) }

var display windows

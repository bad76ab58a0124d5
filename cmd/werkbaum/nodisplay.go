//go:build !cgo

package main

import "werkbaum/internal/cli"

var display cli.Display

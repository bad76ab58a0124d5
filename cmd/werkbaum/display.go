//go:build cgo

package main

import "werkbaum/internal/ui/native"

var display native.Display

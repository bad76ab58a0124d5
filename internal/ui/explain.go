package ui

import "werkbaum/internal/wording"

func explain(err error) string { return wording.Error(err) }

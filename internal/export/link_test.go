package export_test

import (
	"testing"

	"werkbaum/internal/export"
)

func TestOnlyWebLinksOpen(t *testing.T) {
	for address, want := range map[string]bool{
		"https://example.org/a?b": true, "HTTP://example.org": true,
		"": false, "https://": false, "file:///etc/passwd": false, "javascript:alert(1)": false, "ftp://example.org": false,
	} {
		if (export.WebLink(address) != "") != want {
			t.Errorf("%q: want %v", address, want)
		}
	}
}

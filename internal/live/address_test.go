package live_test

import (
	"strings"
	"testing"

	"werkbaum/internal/live"
	"werkbaum/test/expect"
)

const documentPath = "/api/v1/documents/0b9f6c1e-8a52-4d37-9c41-5e2f7a6d3b10"

func TestParseAddress(t *testing.T) {
	const address = "https://plans.example" + documentPath
	for text, want := range map[string]live.Address{
		address:                address,
		" " + address + "//\n": address,
		address + "?x=1#top":   address,
		"live:" + address:      address,
		"HTTPS://Plans.Example:443" + documentPath:                                                                address,
		"https://kim:secret@plans.example" + documentPath:                                                         address,
		"https://editor.example/app/?a=b&live=" + address + "&c=d#e":                                              address,
		"https://editor.example/?live=" + address + "?x=1":                                                        address,
		"https://editor.example/?live=https%3A%2F%2Fplans.example" + strings.ReplaceAll(documentPath, "/", "%2F"): address,
		"https://editor.example/?live=http://host:81/a%26b+c" + documentPath:                                      "http://host:81/a&b+c" + documentPath,
		"ftp://plans.example" + documentPath:                                                                      "",
		"https://editor.example/?live=file://" + documentPath:                                                     "",
		address + "/history":                  "",
		address + "0":                         "",
		"https://plans.example/plan.werkbaum": "",
		documentPath:                          "",
	} {
		if got, err := live.ParseAddress(text); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}

func TestLink(t *testing.T) {
	address := live.Address("http://host:81/a&b" + documentPath)
	expect.Alike(t, address.Link(), "http://host:81/a&b/?live=http://host:81/a%26b"+documentPath)
	expect.Alike(t, address.Host(), "host:81")
}

func TestParseServer(t *testing.T) {
	for text, want := range map[string]string{
		"plans.example":                   "https://plans.example",
		"https://plans.example/w/api/v1/": "https://plans.example/w",
		"localhost:8137":                  "http://localhost:8137",
		"[::1]:8137":                      "http://[::1]:8137",
		"ftp://plans.example":             "",
		"":                                "",
	} {
		if got, err := live.ParseServer(text); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}

func FuzzAddress(f *testing.F) {
	f.Add("https://editor.example/?live=http://host/a%26b" + documentPath)
	f.Add("http://[::1]:80/a b" + documentPath + "/")
	f.Fuzz(func(t *testing.T, text string) {
		address, err := live.ParseAddress(text)
		if err != nil {
			return
		}
		for _, form := range []string{address.DocumentID(), address.Link()} {
			if again, err := live.ParseAddress(form); again != address {
				t.Fatalf("%q reads back as %q, %v", form, again, err)
			}
		}
	})
}

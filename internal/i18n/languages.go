package i18n

import (
	"slices"
	"strings"

	"github.com/jeandeaual/go-locale"
	"golang.org/x/text/language"
)

// Language is one that the catalogue has, with its name in that language.
type Language struct {
	Code, Name string
}

// Languages lists them, English first because it stands in for any other.
var Languages = []Language{
	{"en", "English"}, {"de", "Deutsch"}, {"es", "Español"}, {"fr", "Français"}, {"pl", "Polski"},
	{"ru", "Русский"}, {"hi", "हिन्दी"}, {"zh", "中文"}, {"ja", "日本語"},
}

// Match finds our language for a tag such as "de" or "de-AT".
func Match(tag string) (code string, ok bool) {
	parsed, err := language.Parse(tag)
	if err != nil {
		return "", false
	}
	base, _, _ := parsed.Raw()
	code = base.String()
	return code, slices.ContainsFunc(Languages, func(l Language) bool { return l.Code == code })
}

// Choose returns the user's choice if there is one, else the first of the
// system's languages that we have, else English.
func Choose(choice string) string {
	if code, ok := Match(choice); ok {
		return code
	}
	system, _ := locale.GetLocales() // it fails where none is set
	for _, tag := range system {
		tag, _, _ = strings.Cut(tag, "@") // as in de_DE@euro
		if code, ok := Match(tag); ok {
			return code
		}
	}
	return Languages[0].Code
}

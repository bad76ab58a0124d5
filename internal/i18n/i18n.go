// Package i18n is the catalogue of every string that users see. A process is
// one window or one command, so it has one language at a time.
package i18n

import (
	"fmt"
	"io/fs"
	"sync"
	"sync/atomic"

	"github.com/BurntSushi/toml"
	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"werkbaum/assets"
)

// catalogue is one language, read from the embedded files on first use.
type catalogue struct {
	code      string
	localizer func() *goi18n.Localizer
}

var current atomic.Pointer[catalogue]

func init() { Use("en") }

// Use switches to the language with that code, which must be one of Languages.
func Use(code string) {
	current.Store(&catalogue{code, sync.OnceValue(func() *goi18n.Localizer { return load(code) })})
}

// Prepare has the catalogue read in the background, for a caller that will need it soon.
func Prepare() { go current.Load().localizer() }

// Current returns the code of the language in use.
func Current() string { return current.Load().code }

// T returns the message with that key. The arguments are pairs of a
// placeholder's name and its value: T("doc.renamed", "Name", name).
func T(key string, args ...any) string {
	return localize(&goi18n.LocalizeConfig{MessageID: key, TemplateData: placeholders(args)})
}

// N is T for a message with plural forms; the count is the placeholder Count.
func N(key string, count int, args ...any) string {
	data := placeholders(args)
	data["Count"] = count
	return localize(&goi18n.LocalizeConfig{MessageID: key, PluralCount: count, TemplateData: data})
}

func localize(config *goi18n.LocalizeConfig) string {
	// A message that a language lacks comes back in English, along with an error.
	if message, _ := current.Load().localizer().Localize(config); message != "" {
		return message
	}
	return config.MessageID
}

func placeholders(args []any) map[string]any {
	data := make(map[string]any, len(args)/2+1)
	for i := 0; i+1 < len(args); i += 2 {
		data[fmt.Sprint(args[i])] = args[i+1]
	}
	return data
}

func load(code string) *goi18n.Localizer {
	bundle := goi18n.NewBundle(language.English)
	bundle.MustAddMessages(language.English, messages("en")...)
	if code != "en" {
		bundle.MustAddMessages(language.MustParse(code), messages(code)...)
	}
	return goi18n.NewLocalizer(bundle, code)
}

// messages reads a language's files. They are embedded and tested, so an error is a bug.
func messages(code string) []*goi18n.Message {
	paths, err := fs.Glob(assets.Translations, "translations/"+code+"/*.toml")
	if err != nil {
		panic(err)
	}
	var all []*goi18n.Message
	for _, path := range paths {
		content, err := assets.Translations.ReadFile(path)
		if err != nil {
			panic(err)
		}
		file, err := goi18n.ParseMessageFileBytes(content, path, map[string]goi18n.UnmarshalFunc{"toml": toml.Unmarshal})
		if err != nil {
			panic(fmt.Errorf("%s: %w", path, err))
		}
		all = append(all, file.Messages...)
	}
	return all
}

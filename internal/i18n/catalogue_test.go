package i18n

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
)

// pluralForms are the forms that CLDR gives each language, sorted.
var pluralForms = map[string][]string{
	"en": {"one", "other"}, "de": {"one", "other"}, "hi": {"one", "other"},
	"es": {"many", "one", "other"}, "fr": {"many", "one", "other"},
	"pl": {"few", "many", "one", "other"}, "ru": {"few", "many", "one", "other"},
	"zh": {"other"}, "ja": {"other"},
}

// message holds the texts of one key by plural form. A plain message has only "other".
type message map[string]string

// isPlural is meant for English, since Chinese and Japanese plurals look plain.
func (m message) isPlural() bool { return len(m) > 1 }

func messagesOf(t *testing.T, code string) map[string]message {
	t.Helper()
	byKey := map[string]message{}
	for _, m := range messages(code) {
		if byKey[m.ID] != nil {
			t.Errorf("%s has %s twice", code, m.ID)
		}
		forms := message{"zero": m.Zero, "one": m.One, "two": m.Two, "few": m.Few, "many": m.Many, "other": m.Other}
		maps.DeleteFunc(forms, func(_, text string) bool { return text == "" })
		byKey[m.ID] = forms
	}
	return byKey
}

var placeholder = regexp.MustCompile(`\{\{\.(\w+)\}\}`)

func placeholdersIn(text string) []string {
	var names []string
	for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// inEachLanguage runs a subtest for each language, with that language in use.
func inEachLanguage(t *testing.T, test func(t *testing.T, code string)) {
	defer Use("en")
	for _, l := range Languages {
		Use(l.Code)
		t.Run(l.Code, func(t *testing.T) { test(t, l.Code) })
	}
}

func TestEveryLanguageHasExactlyTheEnglishKeys(t *testing.T) {
	english := messagesOf(t, "en")
	inEachLanguage(t, func(t *testing.T, code string) {
		translated := messagesOf(t, code)
		for key := range english {
			if translated[key] == nil {
				t.Errorf("%s is missing", key)
			}
		}
		for key := range translated {
			if english[key] == nil {
				t.Errorf("%s is no English key", key)
			}
		}
	})
}

func TestEveryTextHasTheEnglishPlaceholders(t *testing.T) {
	english := messagesOf(t, "en")
	inEachLanguage(t, func(t *testing.T, code string) {
		for key, forms := range messagesOf(t, code) {
			want := placeholdersIn(english[key]["other"])
			for form, text := range forms {
				if got := placeholdersIn(text); !slices.Equal(got, want) {
					t.Errorf("%s (%s) has the placeholders %v, want %v", key, form, got, want)
				}
				if strings.ContainsAny(placeholder.ReplaceAllString(text, ""), "{}") {
					t.Errorf("%s (%s) has a malformed placeholder: %q", key, form, text)
				}
			}
		}
	})
}

func TestEveryMessageHasTheFormsOfItsLanguage(t *testing.T) {
	english := messagesOf(t, "en")
	inEachLanguage(t, func(t *testing.T, code string) {
		for key, forms := range messagesOf(t, code) {
			want := []string{"other"}
			if english[key].isPlural() {
				want = pluralForms[code]
			}
			if got := slices.Sorted(maps.Keys(forms)); !slices.Equal(got, want) {
				t.Errorf("%s has the forms %v, want %v", key, got, want)
			}
		}
	})
}

// TestTheTableOfFormsAgreesWithTheLibrary asks go-i18n, whose rules are generated from CLDR.
func TestTheTableOfFormsAgreesWithTheLibrary(t *testing.T) {
	inEachLanguage(t, func(t *testing.T, code string) {
		if got := formsChosen(code); !slices.Equal(got, pluralForms[code]) {
			t.Errorf("the library uses the forms %v, the table has %v", got, pluralForms[code])
		}
	})
}

func formsChosen(code string) []string {
	probe := &goi18n.Message{ID: "probe", Zero: "zero", One: "one", Two: "two", Few: "few", Many: "many", Other: "other"}
	localizer := goi18n.NewLocalizer(goi18n.NewBundle(language.MustParse(code)), code)
	chosen := map[string]bool{}
	for _, count := range []any{0, 1, 2, 3, 5, 11, 100, 1_000_000, "1.5"} {
		chosen[localizer.MustLocalize(&goi18n.LocalizeConfig{DefaultMessage: probe, PluralCount: count})] = true
	}
	return slices.Sorted(maps.Keys(chosen))
}

func TestEveryLanguageNamesTwelveMonths(t *testing.T) {
	inEachLanguage(t, func(t *testing.T, _ string) {
		if months := strings.Fields(T("date.months")); len(months) != 12 {
			t.Errorf("the months are %q", months)
		}
	})
}

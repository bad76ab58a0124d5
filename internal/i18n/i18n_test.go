package i18n

import (
	"runtime"
	"testing"
	"time"
)

func TestCountsTakeTheirPluralForm(t *testing.T) {
	defer Use("en")
	for _, c := range []struct {
		code  string
		count int
		want  string
	}{
		{"en", 0, "0 warnings"}, {"en", 1, "1 warning"},
		{"de", 1, "1 Warnung"}, {"de", 2, "2 Warnungen"},
		{"es", 2, "2 avisos"}, {"es", 1_000_000, "1000000 de avisos"},
		{"fr", 0, "0 avertissement"}, {"fr", 2, "2 avertissements"},
		{"pl", 1, "1 ostrzeżenie"}, {"pl", 22, "22 ostrzeżenia"}, {"pl", 12, "12 ostrzeżeń"}, {"pl", 21, "21 ostrzeżeń"},
		{"ru", 21, "21 предупреждение"}, {"ru", 3, "3 предупреждения"}, {"ru", 11, "11 предупреждений"},
		{"hi", 1, "1 चेतावनी"}, {"hi", 2, "2 चेतावनियाँ"},
		{"zh", 1, "1 个警告"}, {"ja", 2, "2 件の警告"},
	} {
		Use(c.code)
		if got := N("strip.warnings", c.count); got != c.want {
			t.Errorf("%s: got %q, want %q", c.code, got, c.want)
		}
	}
}

func TestAValueIsInsertedAsItIs(t *testing.T) {
	const name = `<b> & "{{.Name}}"`
	if got, want := T("milestone.editedBy", "Name", name), "Edited by "+name; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhen(t *testing.T) {
	defer Use("en")
	now := time.Date(2026, 1, 1, 9, 0, 0, 0, time.FixedZone("east", 2*60*60))
	for _, c := range []struct{ code, moment, want string }{
		{"en", "2025-12-31T22:00:00Z", "Today, 00:00"},
		{"en", "2025-12-31T21:59:00Z", "Yesterday, 23:59"},
		{"en", "2025-12-30T21:59:00Z", "30 Dec 2025, 23:59"},
		{"en", "2025-01-01T07:00:00Z", "1 Jan 2025, 09:00"},
		{"de", "2025-12-31T12:05:00Z", "Gestern, 14:05"},
		{"de", "2025-05-03T12:05:00Z", "3. Mai 2025, 14:05"},
		{"es", "2025-05-03T12:05:00Z", "3 may 2025, 14:05"},
		{"fr", "2025-05-03T12:05:00Z", "3 mai 2025, 14:05"},
		{"pl", "2025-05-03T12:05:00Z", "3 maj 2025, 14:05"},
		{"ru", "2025-05-03T12:05:00Z", "3 мая 2025 г., 14:05"},
		{"hi", "2025-05-03T12:05:00Z", "3 मई 2025, 14:05"},
		{"zh", "2025-05-03T12:05:00Z", "2025年5月3日 14:05"},
		{"ja", "2025-05-03T12:05:00Z", "2025年5月3日 14:05"},
	} {
		moment, err := time.Parse(time.RFC3339, c.moment)
		if err != nil {
			t.Fatal(err)
		}
		Use(c.code)
		if got := When(moment, now); got != c.want {
			t.Errorf("%s, %s: got %q, want %q", c.code, c.moment, got, c.want)
		}
	}
}

func TestMatch(t *testing.T) {
	for tag, want := range map[string]string{
		"de": "de", "de-AT": "de", "de_CH": "de", "FR": "fr", "es-419": "es", "zh-Hans-CN": "zh",
		"": "", "it": "", "und-DE": "", "German": "", "../de": "",
	} {
		if code, ok := Match(tag); ok != (want != "") || ok && code != want {
			t.Errorf("Match(%q) = %q, %v, want %q", tag, code, ok, want)
		}
	}
}

func TestChoose(t *testing.T) {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		t.Skip("the system's language does not come from the environment")
	}
	for _, c := range []struct{ name, choice, lcAll, lang, language, want string }{
		{name: "nothing is set", want: "en"},
		{name: "the choice wins", choice: "ja", lang: "de_DE.UTF-8", want: "ja"},
		{name: "an unknown choice", choice: "it", lang: "de_DE.UTF-8", want: "de"},
		{name: "LANG", lang: "pl_PL.UTF-8", want: "pl"},
		{name: "LANG with a modifier", lang: "de_DE@euro", want: "de"},
		{name: "a language we lack", lang: "it_IT.UTF-8", want: "en"},
		{name: "LC_ALL before LANG", lcAll: "ru_RU.UTF-8", lang: "de_DE.UTF-8", want: "ru"},
		{name: "the first of LANGUAGE that we have", lang: "de_DE.UTF-8", language: "it:fr:de", want: "fr"},
		{name: "the C locale", lang: "C", language: "fr", want: "en"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Setenv("LC_ALL", c.lcAll)
			t.Setenv("LC_MESSAGES", "")
			t.Setenv("LANG", c.lang)
			t.Setenv("LANGUAGE", c.language)
			if got := Choose(c.choice); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

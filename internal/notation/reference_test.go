package notation

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"
)

// The scanner reads an item in one pass. This file reads one the slow way in
// which the notation is defined, cut after cut, and compares the two.

const namePattern = `\.*[\pL\pN\pM_-][\pL\pN\pM._-]*`

var (
	urlPattern     = regexp.MustCompile(`(?i)https?://[.,;)]*[^ .,;)][^ ]*`)
	sizePattern    = regexp.MustCompile(`(?i)\((?:XS|S|M|L|XL|XXL)\)`)
	personPattern  = regexp.MustCompile(`@` + namePattern)
	keywordPattern = regexp.MustCompile(`(^| )&(` + namePattern + `)`)
	idPattern      = regexp.MustCompile(`(?:^| )(#` + namePattern + `)`)
	depsPattern    = regexp.MustCompile(`(^| ):#(` + namePattern + `(?:,#` + namePattern + `)*)`)
)

type slowReader struct {
	rest string
	Node
}

func (r *slowReader) cutURL() {
	at := urlPattern.FindStringIndex(r.rest)
	if at == nil {
		return
	}
	before, url, closers := r.rest[:at[0]], r.rest[at[0]:at[1]], ""
	for url = strings.TrimRight(url, ".,;"); endsUnmatched(url); url = strings.TrimRight(url[:len(url)-1], ".,;") {
		var paired bool
		if before, paired = strings.CutSuffix(before, "("); !paired {
			closers += ")"
		}
	}
	r.URL, r.rest = url, before+closers+r.rest[at[1]:]
}

func endsUnmatched(url string) bool {
	pair := regexp.MustCompile(`\([^()]*\)`)
	for pair.MatchString(url) {
		url = pair.ReplaceAllString(url, "x")
	}
	return strings.HasSuffix(url, ")")
}

func (r *slowReader) cutSize() {
	for _, at := range slices.Backward(sizePattern.FindAllStringIndex(r.rest, -1)) {
		next, _ := utf8.DecodeRuneInString(r.rest[at[1]:])
		if (at[0] == 0 || r.rest[at[0]-1] == ' ') && !unicode.In(next, unicode.L, unicode.N, unicode.M) {
			names := []string{"", "XS", "S", "M", "L", "XL", "XXL"}
			r.Size = Size(slices.Index(names, strings.ToUpper(r.rest[at[0]+1:at[1]-1])))
			r.rest = r.rest[:at[0]] + r.rest[at[1]:]
			return
		}
	}
}

func (r *slowReader) cutPeople() {
	urls := urlPattern.FindAllStringIndex(r.rest, -1)
	kept, done := "", 0
	for _, at := range personPattern.FindAllStringIndex(r.rest, -1) {
		before, _ := utf8.DecodeLastRuneInString(r.rest[:at[0]])
		inURL := slices.ContainsFunc(urls, func(url []int) bool { return url[0] <= at[0] && at[0] < url[1] })
		if !inURL && !unicode.In(before, unicode.L, unicode.N, unicode.M) {
			addName(&r.People, r.rest[at[0]+1:at[1]])
			kept, done = kept+r.rest[done:at[0]], at[1]
		}
	}
	r.rest = kept + r.rest[done:]
}

func (r *slowReader) cutAll(pattern *regexp.Regexp, names *[]string) {
	for _, match := range pattern.FindAllStringSubmatch(r.rest, -1) {
		for name := range strings.SplitSeq(match[2], ",#") {
			addName(names, name)
		}
	}
	r.rest = pattern.ReplaceAllString(r.rest, "$1")
}

func (r *slowReader) cutID() {
	if at := idPattern.FindStringSubmatchIndex(r.rest); at != nil {
		r.ID = norm.NFC.String(strings.TrimRight(r.rest[at[2]+1:at[3]], "."))
		after := r.rest[at[3]:]
		if after == ":" || strings.HasPrefix(after, ": ") {
			after = after[1:]
		}
		r.rest = r.rest[:at[2]] + after
	}
}

func addName(names *[]string, name string) {
	if name = norm.NFC.String(strings.TrimRight(name, ".")); !slices.Contains(*names, name) {
		*names = append(*names, name)
	}
}

func readSlowly(body string) Node {
	r := slowReader{rest: strings.Join(strings.Fields(body), " ")}
	r.cutURL()
	r.cutSize()
	r.cutPeople()
	r.cutAll(keywordPattern, &r.Keywords)
	r.cutID()
	r.cutAll(depsPattern, &r.Deps)
	words := strings.Fields(r.rest)
	r.Focus = slices.Contains(words, "!!!")
	words = slices.DeleteFunc(words, func(word string) bool { return word == "!!!" })
	if r.Label = norm.NFC.String(strings.Join(words, " ")); r.Label == "" && r.ID != "" {
		r.Label = "#" + r.ID
	}
	return r.Node
}

var bodyFragments = []string{
	" ", " ", " ", " ", "\t", "\u00a0", "\u3000", "a", "Bé", "e\u0301", "李", "7", "—", ".", ",", ";", ":", "-", "(", ")",
	"!", "!!", "!!!", "#", "#a", "#b:", ":#a", ",#c", "@", "@mira", "@o.", "&", "&k", "(S)", "(xl)", "(XXS)",
	"https://", "http://e.org", "HTTPS://e.org/(x)",
}

func TestScannerAgreesWithTheDefinition(t *testing.T) {
	bodies := rapid.SliceOfN(rapid.SampledFrom(bodyFragments), 1, 12)
	for seed := range 20_000 {
		body := strings.Join(bodies.Example(seed), "")
		line := LineAt("[x]"+body, 0)
		got, want := line.Node(), readSlowly(body)
		want.Status, want.BareLabel, want.Label = StatusDone, want.Label, got.Label
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%q -want +got:\n%s", body, cmp.Diff(want, got, cmpopts.EquateEmpty()))
		}
		if line.IsNode() != (want.Label != "") {
			t.Fatalf("%q: IsNode is %v", body, line.IsNode())
		}
	}
}

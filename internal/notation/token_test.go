package notation

import (
	"strings"
	"testing"
)

var kindNames = map[TokenKind]string{
	TokenLabel: "label", TokenSign: "sign", TokenBox: "box", TokenFold: "fold", TokenID: "id", TokenSize: "size",
	TokenPerson: "person", TokenKeyword: "keyword", TokenDependency: "dep", TokenURL: "url", TokenFocus: "focus",
	TokenPunctuation: "", TokenComment: "comment", TokenContinuation: "more", TokenDescription: "text",
	TokenSeparator: "separator", TokenBlockHead: "head", TokenStray: "stray",
}

func highlight(text string) string {
	var shown []string
	var state State
	for line := range strings.SplitSeq(text, "\n") {
		var tokens []Token
		tokens, state = state.Tokens(nil, line)
		for _, token := range tokens {
			shown = append(shown, kindNames[token.Kind]+"‹"+line[token.Start:token.End]+"›")
		}
	}
	return strings.Join(shown, " ")
}

func TestTokens(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"  - [x] > #a: Two words (M) %% why", "sign‹-› box‹[x]› fold‹>› id‹#a› ‹:› label‹Two words› size‹(M)› comment‹%% why›"},
		{"A @li. &k :#a,#b !!!", "label‹A› person‹@li› ‹.› keyword‹&k› ‹:› dep‹#a› ‹,› dep‹#b› focus‹!!!›"},
		{"(https://a.org). https://b.org", "‹(› url‹https://a.org› ‹)› ‹.› label‹https://b.org›"},
		{"(L) a@b.org (S)", "label‹(L) a@b.org› size‹(S)›"},
		{"#a \\ %% c\n- #b (S)\n- #c", "id‹#a› more‹\\› comment‹%% c› label‹- #b› size‹(S)› sign‹-› id‹#c›"},
		{"- \\\n[x] http://a \\\nhttp://b", "sign‹-› more‹\\› box‹[x]› url‹http://a› more‹\\› label‹http://b›"},
		{"A \\\n---\n- B", "label‹A› more‹\\› label‹---› sign‹-› label‹B›"},
		{" \" see #a \\\n @b\n@c", "text‹\" see #a› more‹\\› text‹@b› person‹@c›"},
		{"--- %% c\n#a:\n  - x \\\n#a b\n---", "separator‹---› comment‹%% c› head‹#a› ‹:› text‹- x \\› stray‹#a b› separator‹---›"},
	} {
		if got := highlight(c.text); got != c.want {
			t.Errorf("%q:\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestBoxTokenCarriesItsStatus(t *testing.T) {
	for status := StatusIdea; status <= StatusDiscarded; status++ {
		if tokens, _ := (State{}).Tokens(nil, status.Box()); len(tokens) != 1 || tokens[0].Status != status {
			t.Errorf("%s gives %v", status.Box(), tokens)
		}
	}
}

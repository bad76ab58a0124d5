package notation

import (
	"iter"
	"strings"
)

// TokenKind tells what a span of a line is.
type TokenKind uint8

// The kinds of token.
const (
	TokenLabel        TokenKind = iota
	TokenSign                   // "-", "+", "|" or "="
	TokenBox                    // "[x]"; see Token.Status
	TokenFold                   // ">" or "<"
	TokenID                     // "#name"
	TokenSize                   // "(M)"
	TokenPerson                 // "@name"
	TokenKeyword                // "&name"
	TokenDependency             // each "#name" of ":#a,#b"
	TokenURL                    // exactly the address
	TokenFocus                  // "!!!"
	TokenPunctuation            // goes with a token: the ":" and "," around ids, the "." after a URL
	TokenComment                // from "%%" on
	TokenContinuation           // the closing "\"
	TokenDescription            // a `"` line with its mark, or the text of a block
	TokenSeparator              // "---"
	TokenBlockHead              // the "#name" that opens a description block
	TokenStray                  // an unindented line of the description part that opens no block; a conflict marker
)

// Token is a span of bytes with a meaning.
type Token struct {
	Kind       TokenKind
	Status     Status // of a TokenBox; StatusNone if the box is unknown
	Start, End int
}

// Name is the id, person or keyword that the token names, in NFC. text is what
// the token's offsets refer to.
func (t Token) Name(text string) string {
	return Normal(text[t.Start+1 : t.End])
}

// NamesID reports whether a token of this kind is an id or refers to one.
func (k TokenKind) NamesID() bool { return k == TokenID || k == TokenDependency || k == TokenBlockHead }

// AllTokens yields the tokens of a whole text, with offsets into it.
func AllTokens(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		var state State
		var tokens []Token
		for at := LineStart(text, 0); at < len(text); {
			end, next := LineEnd(text, at)
			tokens, state = state.Tokens(tokens[:0], text[at:end])
			for _, token := range tokens {
				token.Start, token.End = token.Start+at, token.End+at
				if !yield(token) {
					return
				}
			}
			at = next
		}
	}
}

// State is what a physical line needs to know of the lines above it. The zero
// value is the state of the first line. States are small and can be compared,
// so after an edit an editor can stop carrying them at the first that is as before.
type State struct {
	mode mode
	progress
}

type mode uint8

const (
	modeTree   mode = iota
	modeItem        // on a continuation line of an item
	modeQuote       // on a continuation line of a `"` line
	modeBlocks      // in the description part
)

// StateAt is the state of the physical line that holds the offset.
func StateAt(text string, offset int) (state State) {
	start := LineStart(text, offset)
	if TreeEnd(text[:start]) < start {
		return State{mode: modeBlocks}
	}
	for at := LineAt(text, start).Start; at < start; {
		end, next := LineEnd(text, at)
		state, at = state.Next(text[at:end]), next
	}
	return state
}

// InDescriptions reports whether the line is below the separator.
func (s State) InDescriptions() bool { return s.mode == modeBlocks }

// Next is the state of the line after this one, which is given without its
// line end. It is much cheaper than Tokens.
func (s State) Next(line string) State {
	if s.mode == modeBlocks {
		return s
	}
	code := withoutComment(line)
	if _, continues := cutContinuation(code); continues {
		_, next := s.Tokens(nil, line)
		return next
	}
	if s.mode == modeTree && isSeparator(code[skipSpace(code, 0):]) {
		return State{mode: modeBlocks}
	}
	return State{}
}

// Tokens appends the tokens of one physical line, given without its line end,
// and returns the state of the next line. They are in order, never overlap,
// and cover all but white space.
//
// It cannot see the lines below, so a size is marked even if one on a later
// continuation line takes its place.
func (s State) Tokens(tokens []Token, line string) ([]Token, State) {
	code := withoutComment(line)
	scan := scanner{tokens: tokens[len(tokens):]}
	next := scan.line(s, code)
	scan.emit(TokenComment, len(code), len(line))
	return append(tokens, scan.tokens...), next
}

func (s *scanner) line(state State, code string) (next State) {
	start, end := skipSpace(code, 0), len(trimSpaceRight(code))
	if (state.mode == modeTree || state.mode == modeBlocks) && isSeparator(code[start:]) {
		s.emit(TokenSeparator, start, end)
		return State{mode: modeBlocks}
	}
	if state.mode == modeBlocks {
		s.blockLine(code[:end], start)
		return state
	}
	code, continues := cutContinuation(code)
	if state.mode == modeTree && !continues && IsConflictMarker(code) {
		s.emit(TokenStray, 0, end)
		return state
	}
	if state.mode == modeQuote || state.stage == stageSign && isQuote(code[start:]) {
		s.emit(TokenDescription, start, len(trimSpaceRight(code)))
		next.mode = modeQuote
	} else {
		s.item(code, start, state.progress)
		next = State{modeItem, s.progress}
	}
	if !continues {
		return State{}
	}
	s.emit(TokenContinuation, end-1, end)
	return next
}

func (s *scanner) blockLine(code string, start int) {
	switch id := blockHead(code); {
	case start > 0:
		s.emit(TokenDescription, start, len(code))
	case id == "":
		s.emit(TokenStray, 0, len(code))
	default:
		s.emit(TokenBlockHead, 0, 1+len(id))
		s.emit(TokenPunctuation, 1+len(id), len(code))
	}
}

// blockHead returns the id for which a line opens a description block, or "".
// The line has neither comment nor trailing white space.
func blockHead(code string) string {
	if id, ok := strings.CutPrefix(strings.TrimRight(strings.TrimSuffix(code, ":"), "."), "#"); ok && IsName(id) {
		return id
	}
	return ""
}

package buffer

import (
	"testing"

	"werkbaum/internal/change"
)

func TestTheCaretStaysWithItsNode(t *testing.T) {
	tests := []struct{ name, text, want string }{
		{"its branch moved", "P\n- A\n  - a‸1\n- B\n  - b1\n  - b2\n", "P\n- B\n  - b1\n  - b2\n- A\n  - a‸1\n"},
		{"moved, indented and changed", "- [ ] Fen‸ce (S)\n- B\n- C\n", "- B\n- C\n  - [x] Fen‸ce (M) @bo\n"},
		{"among equal labels", "- A\n  - Tests‸\n- B\n  - Tests\n", "- B\n  - Tests\n- A\n  - Tests‸\n"},
		{"in its description", "- A\n  \" no‸te\n- B\n- C\n", "- B\n- C\n  - A\n    \" no‸te\n"},
		{"in its block", "#a\n#b\n---\n#a\n  o‸ne\n#b\n  two\n  more\n", "#a\n#b\n---\n#b\n  two\n  more\n#a\n  o‸ne\n"},
		{"in an empty item", "- A\n  - ‸\n- B\n- C\n- D\n", "- B\n- C\n- D\n- A\n  - ‸\n"},
		{"somebody took the empty item", "- A\n- ‸\n- \n", "- A\n- bob\n- ‸\n"},
		{"a selected word", "- ⟨Fence‸\n- B\n- C\n", "- B\n- C\n- ⟨Fence‸\n"},
		{"selected lines", "⟨- A\n  - a\n‸- B\n- C\n- D\n", "- B\n- C\n- D\n⟨- A\n  - a\n‸"},
		{"a selection that was torn apart", "- ⟨A\n- B‸\n- C\n- D\n", "- A\n- C\n- D\n- B‸\n"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			b := marked(test.text)
			b.Follow(marked(test.want).String())
			expect(t, b, test.want)
		})
	}
}

func TestTheCaretKnowsItsOwnOfTwoEqualNewLines(t *testing.T) {
	b := marked("- A\n- Fix‸\n")
	b.FollowTrail(change.MergeTyping("- A\n", b.String(), b.String()).Trail(nil))
	expect(t, b, "- A\n- Fix\n- Fix‸\n")
}

func TestAKeyAfterTheCaretsNodeIsGoneLandsInNoOtherNode(t *testing.T) {
	tests := []struct{ text, outside, want string }{
		{"P\n  - Fen‸ce\n  - Lawn\n", "P\n  - Lawn\n", "P\n  - xy‸\n  - Lawn\n"},
		{"P\n  - Lawn\n  - Fence‸", "P\n  - Lawn", "P\n  - Lawn\n  - xy‸"},
		{"P\n  - Fence‸\n", "P\n", "P\n  - xy‸\n"},
		{"P\n  - Fence‸\n  - Lawn\n", "P\n  - Dig a pond\n  - Lawn\n", "P\n  - Dig a pond\n  - xy‸\n  - Lawn\n"},
		{"P\n- A\n- Fence‸\n  - Post\n- B\n", "P\n- A\n  \" note\n  - Post\n- B\n", "P\n- A\n  \" note\n  - xy‸\n  - Post\n- B\n"},
		{"#a\n#b\n---\n#a\n  one‸\n#b\n  two\n", "#b\n---\n#b\n  two\n", "#b\n---\n%% xy‸\n#b\n  two\n"},
	}
	for _, test := range tests {
		b := marked(test.text)
		b.Follow(test.outside)
		must(t, b.Delete((*Snapshot).PrevChar))
		must(t, b.DeleteLines())
		b.Follow(test.outside)
		typeIn(t, b, "xy")
		expect(t, b, test.want)
	}
}

func TestACaretThatWasPutSomewhereIsNotAdrift(t *testing.T) {
	b := marked("- A‸\n- B\n")
	b.Follow("- B\n")
	b.Select(At(3))
	typeIn(t, b, "x")
	expect(t, b, "- Bx‸\n")
}

// Package fonts embeds the fonts in which diagrams are set. They are the ones
// that Fyne sets the window in, kept here so that exports need no toolkit.
// NOTICE.txt says whose they are.
package fonts

import _ "embed" // for the files below

// The font files. They must not be changed.
var (
	//go:embed NotoSans-Regular.ttf
	Regular []byte
	//go:embed NotoSans-Bold.ttf
	Bold []byte
	//go:embed DejaVuSansMono-Powerline.ttf
	Mono []byte
	// Emoji has outlines only, and no colours.
	//
	//go:embed EmojiOne-Outlines.otf
	Emoji []byte
)

package typeset

import (
	"strings"
	"sync"

	"werkbaum/internal/scene"
)

type wordKey struct {
	text        string
	face        scene.Face
	rightToLeft bool
}

// shapedWord is immutable.
type shapedWord struct {
	glyphs []Glyph
	width  float32 // in ems
}

// generationBytes is roughly the most that each of the cache's two generations holds.
const generationBytes = 8 << 20

// wordCache keeps the words in use: when the young generation is full it
// becomes the old one, and what was not asked for since the last time goes.
type wordCache struct {
	mu         sync.Mutex
	young, old map[wordKey]shapedWord
	youngBytes int
}

var words wordCache

func (c *wordCache) get(key wordKey) shapedWord {
	c.mu.Lock()
	word, isYoung := c.young[key]
	isOld := false
	if !isYoung {
		word, isOld = c.old[key]
	}
	c.mu.Unlock()
	if isYoung {
		return word
	}
	if !isOld {
		word = shapeWord(key)
	}
	c.put(key, word)
	return word
}

func (c *wordCache) put(key wordKey, word shapedWord) {
	const entryBytes, glyphBytes = 96, 24
	key.text = strings.Clone(key.text) // or it would keep the whole document alive
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.young == nil || c.youngBytes > generationBytes {
		c.old, c.young, c.youngBytes = c.young, map[wordKey]shapedWord{}, 0
	}
	c.young[key] = word
	c.youngBytes += entryBytes + len(key.text) + glyphBytes*cap(word.glyphs)
}

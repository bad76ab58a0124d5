package server

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"

	"werkbaum/internal/calendar"
	"werkbaum/internal/format/webpage"
	"werkbaum/internal/i18n"
	"werkbaum/internal/live"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
)

// The limits of what the server draws and keeps.
const (
	maxPageText  = 2 << 20
	maxPageLines = 20_000
	maxPageNodes = 5_000
	maxCached    = 32 << 20 // of packed pages
)

// pageCache draws each version once, and one at a time.
type pageCache struct {
	drawing chan struct{} // full while a page is drawn, and during the rest after it

	mutex sync.Mutex
	pages []cachedPage // one for each document, the last used last
	size  int
	drawn int // how many pages were ever drawn
}

type cachedPage struct {
	id      uuid.UUID
	version int64
	packed  []byte
}

// get returns the page of a version or of a later one, packed with gzip.
func (c *pageCache) get(ctx context.Context, id uuid.UUID, version int64, current func() (live.Document, error)) ([]byte, error) {
	if packed := c.find(id, version); packed != nil {
		return packed, nil
	}
	select {
	case c.drawing <- struct{}{}:
	case <-ctx.Done():
		return nil, failure(statusClientGone, "The request was given up.")
	}
	// Resting as long as the work took leaves half a core to those who write.
	began := time.Now()
	defer func() { time.AfterFunc(time.Since(began), func() { <-c.drawing }) }()
	if packed := c.find(id, version); packed != nil {
		return packed, nil
	}
	doc, err := current()
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	if err := errors.Join(drawPage(context.WithoutCancel(ctx), packer, id, doc), packer.Close()); err != nil {
		return nil, err
	}
	c.put(cachedPage{id, doc.Version, packed.Bytes()})
	return packed.Bytes(), nil
}

// statusClientGone is what proxies log for a request whose client has left.
const statusClientGone = 499

func (c *pageCache) find(id uuid.UUID, version int64) []byte {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	at := slices.IndexFunc(c.pages, func(p cachedPage) bool { return p.id == id && p.version >= version })
	if at < 0 {
		return nil
	}
	found := c.pages[at]
	c.pages = append(slices.Delete(c.pages, at, at+1), found)
	return found.packed
}

func (c *pageCache) put(page cachedPage) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.size += cap(page.packed)
	c.pages = append(slices.DeleteFunc(c.pages, func(old cachedPage) bool {
		goes := old.id == page.id || c.size > maxCached
		if goes {
			c.size -= cap(old.packed)
		}
		return goes
	}), page)
	c.drawn++
}

// drawPage makes the one page that both kinds of link show, so it must not hold the id.
func drawPage(ctx context.Context, w io.Writer, id uuid.UUID, doc live.Document) error {
	options := webpage.Options{Served: true, Version: doc.Version}
	options.Title, options.Today = withoutKey(doc.Title, id), calendar.Of(doc.UpdatedAt.Local())
	if len(doc.Content) <= maxPageText && strings.Count(doc.Content, "\n") <= maxPageLines {
		if tree := notation.Parse(withoutKey(doc.Content, id)); len(tree.Nodes) == 0 {
			return webpage.WriteMessage(w, i18n.T("page.empty"), options)
		} else if len(tree.Nodes) <= maxPageNodes {
			return webpage.Write(ctx, w, plan.Analyze(tree), options)
		}
	}
	return webpage.WriteMessage(w, i18n.T("page.tooLarge"), options)
}

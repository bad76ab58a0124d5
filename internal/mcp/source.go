package mcp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"werkbaum/internal/library"
	"werkbaum/internal/notation"
	"werkbaum/internal/plain"
	"werkbaum/internal/plan"
	"werkbaum/internal/store"
)

// Source names the plan that a tool works on.
type Source struct {
	Path     string  `json:"path,omitempty" jsonschema:"a plan file below the roots; outlines such as .md can be read too. Give one of path, document and text"`
	Document string  `json:"document,omitempty" jsonschema:"a document from werkbaum_list"`
	Text     *string `json:"text,omitempty" jsonschema:"a plan's text itself; nothing is stored, and a change returns the new text"`

	reading library.Reading
}

// open returns the plan, and its document if it is one.
func (s *server) open(from Source) (library.Plan, *library.Document, error) {
	given := slices.DeleteFunc([]bool{from.Path != "", from.Document != "", from.Text != nil}, func(is bool) bool { return !is })
	switch {
	case len(given) != 1:
		return nil, nil, errors.New("give exactly one of path, document and text")
	case from.Text != nil:
		return literal(*from.Text), nil, checkText(*from.Text)
	case from.Path != "":
		where, err := s.openFile(from.Path, from.reading)
		return where, nil, err
	case s.Library == nil:
		return nil, nil, errors.New("documents are served only if the user starts this server with --documents")
	}
	doc, err := s.Library.Find(from.Document)
	if errors.Is(err, store.ErrAmbiguous) { // that error lists the ids
		return nil, nil, fmt.Errorf("%w: take the document from werkbaum_list", store.ErrAmbiguous)
	} else if err != nil {
		return nil, nil, err
	}
	return doc.AsPlan(), doc, nil
}

func (s *server) openFile(path string, reading library.Reading) (library.Plan, error) {
	full, err := s.roots.resolve(path)
	if err != nil {
		return nil, err
	}
	if !isNotation(full) && !reading.Converts(full) {
		return nil, fmt.Errorf("%s is no plan: a plan's name ends in %s or .txt, or is that of a format which can be imported", path, planEnding)
	}
	return reading.AtPath(full), nil
}

func (s *server) readText(ctx context.Context, from Source) (string, error) {
	where, _, err := s.open(from)
	if err != nil {
		return "", err
	}
	return where.Read(ctx)
}

func (s *server) analyze(ctx context.Context, from Source) (*plan.Plan, error) {
	text, err := s.readText(ctx, from)
	if err != nil {
		return nil, err
	}
	return plan.Analyze(notation.Parse(text)), nil
}

// checkText refuses a text that could not be read back from a file.
func checkText(text string) error {
	_, err := plain.Read(strings.NewReader(text))
	return err
}

// literal is a plan that an argument holds.
type literal string

func (literal) Name() string                           { return "text" }
func (literal) Path() string                           { return "" }
func (l literal) Read(context.Context) (string, error) { return string(l), nil }

func (l literal) Edit(_ context.Context, change library.Change) (library.Edited, error) {
	after, err := change(string(l))
	return library.Edited{Before: string(l), After: after}, err
}

// bases remembers the texts that were read, so that a write can name the one
// that it started from in a few characters.
type bases struct {
	mutex sync.Mutex
	texts []base // the oldest first
}

type base struct{ name, text string }

func baseName(text string) string { return store.Hash(text)[:16] }

func (b *bases) remember(text string) (name string) {
	const mostBytes, mostTexts = 2 * plain.MaxBytes, 1000
	name = baseName(text)
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.texts = append(slices.DeleteFunc(b.texts, func(old base) bool { return old.name == name }), base{name, text})
	bytes := 0
	for i, kept := range slices.Backward(b.texts) {
		if bytes += len(kept.text); bytes > mostBytes || len(b.texts)-i > mostTexts {
			b.texts = slices.Delete(b.texts, 0, i+1)
			break
		}
	}
	return name
}

func (b *bases) recall(name string) (text string, ok bool) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for _, kept := range b.texts {
		if kept.name == name {
			return kept.text, true
		}
	}
	return "", false
}

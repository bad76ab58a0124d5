package mcp

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"werkbaum/internal/change"
	"werkbaum/internal/i18n"
	"werkbaum/internal/library"
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/wording"
)

// Target is the plan that a tool changes, and what the change may do.
type Target struct {
	Source
	AllowWarnings bool `json:"allowWarnings,omitempty" jsonschema:"accept a new mixedGate, unknownStatus, descStray, duplicateId or conflictMarker"`
	AllowProd     bool `json:"allowProd,omitempty" jsonschema:"accept a node that is newly [^]; only if the user has said that it is in production"`
}

// mistakes are the warnings that mean that a text does not say what its writer meant.
var mistakes = []notation.Code{notation.MixedGate, notation.UnknownStatus, notation.DescStray, notation.DuplicateID, notation.ConflictMarker}

// review compares two texts, and refuses what the target does not allow.
func (t Target) review(before, after string) (comparison, error) {
	if err := checkText(after); err != nil {
		return comparison{}, err
	}
	c := compare(plan.Analyze(notation.Parse(before)), plan.Analyze(notation.Parse(after)))
	for _, w := range c.gained {
		if slices.Contains(mistakes, w.Code) && !t.AllowWarnings {
			return c, fmt.Errorf("nothing was written, since line %d would get the warning %s: %s Mend it, or pass allowWarnings", w.Line, w.Code, wording.Warning(w))
		}
	}
	for i := range c.After.Nodes {
		node, old := &c.After.Nodes[i], c.Pairs.Before(i)
		if node.Status == notation.StatusProduction && !t.AllowProd && (old == notation.None || c.Before.Nodes[old].Status != node.Status) {
			return c, fmt.Errorf("nothing was written, since %q would newly be [^], in production. Use done, or pass allowProd if the user has said so", node.Label)
		}
	}
	return c, nil
}

// change is the way of every write.
func (s *server) change(ctx context.Context, target Target, rewrite library.Change) (answer, error) {
	where, doc, err := s.open(target.Source)
	if err != nil {
		return nil, err
	}
	var c comparison
	reviewed := func(before string) (after string, err error) {
		if after, err = rewrite(before); err == nil {
			c, err = target.review(before, after)
		}
		return after, err
	}
	if doc != nil {
		if err := s.keepVersion(ctx, doc, reviewed); err != nil {
			return nil, err
		}
	}
	edited, err := where.Edit(ctx, reviewed)
	if err != nil {
		return nil, err
	}
	result := c.answer()
	if result["changed"] = edited.After != edited.Before; target.Text != nil {
		result["text"] = edited.After
	}
	return result, nil
}

// keepVersion takes a version that is never thinned out, before the first
// write to a document that will change it.
func (s *server) keepVersion(ctx context.Context, doc *library.Document, rewrite library.Change) error {
	s.keptMutex.Lock()
	defer s.keptMutex.Unlock()
	if s.kept[doc.ID] {
		return nil
	}
	before, err := doc.Read(ctx)
	if err != nil {
		return err
	}
	if after, err := rewrite(before); err != nil || after == before {
		return err
	}
	_, err = doc.Snapshot(ctx, i18n.T("text.beforeAgent"))
	s.kept[doc.ID] = err == nil
	return err
}

type writeInput struct {
	Target
	NewText string `json:"newText" jsonschema:"the whole new text"`
	Base    string `json:"base,omitempty" jsonschema:"from the werkbaum_read or werkbaum_write that newText starts from"`
}

func (s *server) write(ctx context.Context, in writeInput) (any, error) {
	var result answer
	var err error
	if in.Base == "" && in.Text == nil {
		result, err = s.create(ctx, in)
	} else {
		result, err = s.change(ctx, in.Target, func(current string) (string, error) { return s.merge(in, current) })
	}
	if err != nil {
		return nil, err
	}
	// The agent has not seen what was merged in, so its next write starts from its own text.
	result["base"] = s.bases.remember(in.NewText)
	return result, nil
}

func (s *server) merge(in writeInput, current string) (string, error) {
	base, known := s.bases.recall(in.Base)
	if in.Base == "" || in.Base == baseName(current) {
		base, known = current, true
	}
	if !known {
		return "", errors.New("nothing was written, since this base is not known: call werkbaum_read, and start from its text")
	}
	base, text := withEndingsOf(current, base), withEndingsOf(current, in.NewText)
	if base == current {
		return text, nil
	}
	merged := change.Merge(base, current, text)
	if len(merged.Conflicts) > 0 {
		first, now := merged.Conflicts[0], "gone or renamed"
		if text := first.Sides[change.Ours].Text; text != "" {
			now = strconv.Quote(text)
		}
		return "", fmt.Errorf("nothing was written, since someone else changed %d of the same nodes, such as %q, which is now %s: call werkbaum_read, and start from its text",
			len(merged.Conflicts), first.Label, now)
	}
	return merged.Text(change.Ours), nil
}

// withEndingsOf keeps a plan's CRLF, which a model does not write.
func withEndingsOf(plan, text string) string {
	if lines := strings.Count(plan, "\n"); lines > 0 && strings.Count(plan, "\r\n") == lines {
		return strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n").Replace(text)
	}
	return text
}

// create writes a file that does not exist yet.
func (s *server) create(ctx context.Context, in writeInput) (answer, error) {
	needsBase := errors.New("nothing was written: call werkbaum_read, and pass its base, so that what others change meanwhile is kept")
	where, doc, err := s.open(in.Source)
	if err != nil {
		return nil, err
	}
	if _, err := os.Lstat(where.Path()); doc != nil || err == nil {
		return nil, needsBase
	}
	if filepath.Ext(where.Path()) != planEnding {
		return nil, fmt.Errorf("the name of a new plan ends in %s", planEnding)
	}
	if _, err := in.review("", in.NewText); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(where.Path(), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return nil, needsBase
	} else if err != nil {
		return nil, err
	}
	if err := file.Close(); err != nil {
		return nil, err
	}
	in.Base = s.bases.remember("")
	return s.change(ctx, in.Target, func(current string) (string, error) { return s.merge(in, current) })
}

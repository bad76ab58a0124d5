package mcp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"werkbaum/internal/calendar"
	"werkbaum/internal/change"
	"werkbaum/internal/filter"
	"werkbaum/internal/forecast"
	"werkbaum/internal/format"
	"werkbaum/internal/format/planjson"
	"werkbaum/internal/notation"
	"werkbaum/internal/phrase"
	"werkbaum/internal/plan"
	"werkbaum/internal/store"
	"werkbaum/internal/wording"
)

// mostListed keeps any list in an answer small enough for a model's context.
const mostListed = 250

// answer is a tool's result.
type answer map[string]any

// put adds the start of a list, and under another key how long its rest is.
func put[T any](a answer, key string, list []T) answer {
	if a[key] = append([]T{}, list[:min(len(list), mostListed)]...); len(list) > mostListed {
		a[key+"Omitted"] = len(list) - mostListed
	}
	return a
}

type listInput struct {
	Path string `json:"path,omitempty" jsonschema:"only the files below this folder"`
}

func (s *server) list(ctx context.Context, in listInput) (any, error) {
	folders := s.roots
	if in.Path != "" {
		folder, err := s.roots.resolve(in.Path)
		if err != nil {
			return nil, err
		}
		folders = roots{folder}
	}
	var paths []string
	for _, folder := range folders {
		found, err := s.roots.plansIn(ctx, folder, 10*mostListed)
		if err != nil {
			return nil, err
		}
		paths = append(paths, found...)
	}
	result := put(answer{"roots": s.roots}, "paths", notation.Without(paths, nil))
	if s.Library == nil {
		return result, nil
	}
	listing, err := s.Library.Profile().List()
	if err != nil {
		return nil, err
	}
	var documents []answer
	named := map[string]int{}
	for _, entry := range listing.Documents {
		named[entry.Name]++
	}
	for _, entry := range listing.Documents {
		// A shared document's id is its address, with which anybody can change it. So
		// the name stands for it, or else the hash that names its file.
		reference := entry.Name
		if named[entry.Name] > 1 {
			reference = store.Key(entry.ID)
		}
		documents = append(documents, answer{"document": reference, "name": entry.Name})
	}
	return put(result, "documents", documents), nil
}

func (s *server) read(ctx context.Context, in Source) (any, error) {
	result := answer{}
	in.reading.Converted = func(_ string, made *format.Import) {
		result["converted"] = made.Format.Title + ": " + wording.Import(made)
	}
	text, err := s.readText(ctx, in)
	if err != nil {
		return nil, err
	}
	result["text"], result["base"] = text, s.bases.remember(text)
	return result, nil
}

type checkInput struct {
	Source
	Against *string `json:"against,omitempty" jsonschema:"an earlier state: a base from werkbaum_read, a path, or a plan's text"`
}

func (s *server) check(ctx context.Context, in checkInput) (any, error) {
	p, err := s.analyze(ctx, in.Source)
	if err != nil {
		return nil, err
	}
	result := answer{}
	if in.Against != nil {
		earlier, err := s.earlier(ctx, *in.Against)
		if err != nil {
			return nil, err
		}
		compare(earlier, p).putWarnings(result)
	}
	return put(result, "warnings", wording.Findings(p.Tree.Text(), p.Warnings)), nil
}

type diffInput struct {
	Source
	Against string `json:"against" jsonschema:"the earlier state: a base from werkbaum_read, a path, or a plan's text"`
}

func (s *server) diff(ctx context.Context, in diffInput) (any, error) {
	p, err := s.analyze(ctx, in.Source)
	if err != nil {
		return nil, err
	}
	earlier, err := s.earlier(ctx, in.Against)
	if err != nil {
		return nil, err
	}
	return compare(earlier, p).answer(), nil
}

// earlier takes one line for a base or a path. A mistyped one would else be a plan of one node.
func (s *server) earlier(ctx context.Context, against string) (*plan.Plan, error) {
	text, known := s.bases.recall(against)
	if known || against == "" || strings.ContainsAny(against, "\r\n") {
		if !known {
			text = against
		}
		return s.analyze(ctx, Source{Text: &text})
	}
	p, err := s.analyze(ctx, Source{Path: against})
	if err != nil {
		return nil, fmt.Errorf("against is no known base, no text with a line end, and no path: %w", err)
	}
	return p, nil
}

// comparison is what happened between two states of a plan.
type comparison struct {
	*change.Difference
	gained, lost []notation.Warning
}

func compare(before, after *plan.Plan) comparison {
	c := comparison{Difference: change.Compare(before.Tree, after.Tree)}
	c.gained, c.lost = c.Warnings(before.Warnings, after.Warnings)
	return c
}

func (c comparison) putWarnings(to answer) answer {
	put(to, "warningsGained", wording.Findings(c.After.Text(), c.gained))
	return put(to, "warningsLost", wording.Findings(c.Before.Text(), c.lost))
}

func (c comparison) answer() answer {
	return c.putWarnings(put(answer{"summary": phrase.Summary(c.Difference)}, "changes", c.Changes))
}

// Narrowing is the arguments that take a part of a plan.
type Narrowing struct {
	Only  string `json:"only,omitempty" jsonschema:"a filter of terms that must all hold: @person, @ for unassigned, &keyword, in:#id, is:open, is:ready, is:waiting, is:started, is:finished, is:late, is:critical, a status such as is:idea, or a word to search. A - negates a term"`
	Today string `json:"today,omitempty" jsonschema:"the day to count from, as 2027-03-31; by default today"`
}

// narrow analyzes a plan that has a tree, and applies the filter.
func (s *server) narrow(ctx context.Context, from Source, by Narrowing) (p *plan.Plan, found *filter.Result, today calendar.Date, err error) {
	if today = s.Today(); by.Today != "" {
		if today, err = calendar.Parse(by.Today); err != nil {
			return nil, nil, 0, fmt.Errorf("today: %w", err)
		}
	}
	only, err := filter.Parse(by.Only)
	if err == nil {
		p, err = s.analyze(ctx, from)
	}
	if err == nil {
		err = p.Tree.CheckTree()
	}
	if err == nil {
		found, err = only.Select(ctx, p, today)
	}
	return p, found, today, err
}

type workInput struct {
	Source
	Narrowing
}

func (s *server) next(ctx context.Context, in workInput) (any, error) {
	p, found, _, err := s.narrow(ctx, in.Source, in.Narrowing)
	if err != nil {
		return nil, err
	}
	stations := slices.DeleteFunc(p.Next(), func(station int) bool { return !found.Matches[station] })
	return put(answer{"warnings": len(p.Warnings)}, "stations", planjson.Stations(p, stations)), nil
}

func (s *server) forecast(ctx context.Context, in workInput) (any, error) {
	p, found, today, err := s.narrow(ctx, in.Source, in.Narrowing)
	if err != nil {
		return nil, err
	}
	f, err := forecast.Compute(ctx, p, today)
	if err != nil {
		return nil, err
	}
	// The dates are always those of the whole plan: the filter only picks the tasks to list.
	whole := planjson.ForecastOf(f)
	tasks := whole.Tasks[:0]
	for _, task := range whole.Tasks {
		if node, _ := p.Tree.NodeAt(task.Line); found.Matches[node] {
			tasks = append(tasks, task)
		}
	}
	whole.Tasks = tasks[:min(len(tasks), mostListed)]
	return struct {
		planjson.Forecast
		TasksOmitted int      `json:"tasksOmitted,omitempty"`
		Assumes      []string `json:"assumes"`
	}{whole, len(tasks) - len(whole.Tasks), phrase.Assumptions(f)}, nil
}

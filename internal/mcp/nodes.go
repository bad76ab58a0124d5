package mcp

// This file holds the tools that change one node.

import (
	"context"
	"errors"

	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
)

// NodeInput names the node that a tool changes.
type NodeInput struct {
	Target
	ID word `json:"id" jsonschema:"the node: #id, a line number, a label, or Parent/Label"`
}

// editTree makes one edit of the newest text.
func (s *server) editTree(ctx context.Context, target Target, edit func(*outline.Draft) error) (any, error) {
	return s.change(ctx, target, func(text string) (string, error) {
		d := outline.NewDraft(notation.Parse(text))
		err := edit(d)
		return d.Text(), err
	})
}

func (s *server) editNode(ctx context.Context, in NodeInput, edit func(*outline.Draft, []int) error) (any, error) {
	return s.editTree(ctx, in.Target, func(d *outline.Draft) error {
		nodes, err := outline.FindAll(d.Tree(), string(in.ID))
		if err != nil {
			return err
		}
		return edit(d, nodes)
	})
}

func (s *server) set(ctx context.Context, in NodeInput, values outline.Values) (any, error) {
	return s.editNode(ctx, in, func(d *outline.Draft, nodes []int) error {
		fields, err := values.Fields(d.Tree())
		if err != nil {
			return err
		}
		if len(fields) == 0 {
			return errors.New("nothing to change: give at least one field")
		}
		return d.Set(nodes, fields...)
	})
}

type statusInput struct {
	NodeInput
	Status string `json:"status" jsonschema:"idea, planned, high-risk, in-progress, skeleton, done, production, discarded or none"`
}

func (s *server) setStatus(ctx context.Context, in statusInput) (any, error) {
	return s.set(ctx, in.NodeInput, outline.Values{Status: &in.Status})
}

type sizeInput struct {
	NodeInput
	Size string `json:"size" jsonschema:"XS, S, M, L, XL, XXL or none"`
}

func (s *server) setSize(ctx context.Context, in sizeInput) (any, error) {
	return s.set(ctx, in.NodeInput, outline.Values{Size: &in.Size})
}

type updateInput struct {
	NodeInput
	Label       *string  `json:"label,omitempty" jsonschema:"plain text; what would be read as a token is quoted"`
	Description *string  `json:"description,omitempty" jsonschema:"the whole description, as plain text"`
	NewID       *string  `json:"newId,omitempty" jsonschema:"dependencies and description blocks follow it"`
	Link        *string  `json:"link,omitempty"`
	Status      *string  `json:"status,omitempty" jsonschema:"as for werkbaum_set_status"`
	Size        *string  `json:"size,omitempty" jsonschema:"as for werkbaum_set_size"`
	Sign        *string  `json:"sign,omitempty" jsonschema:"all, optional, any or one"`
	Days        *word    `json:"days,omitempty" jsonschema:"days of work, in place of the size's"`
	Start       *string  `json:"start,omitempty" jsonschema:"not before this day, as 2027-03-01"`
	Due         *string  `json:"due,omitempty" jsonschema:"wanted by this day"`
	People      []string `json:"people,omitempty" jsonschema:"all its people"`
	Keywords    []string `json:"keywords,omitempty" jsonschema:"all its keywords"`
	Needs       []string `json:"needs,omitempty" jsonschema:"all the nodes that it waits for; one without an id gets one"`
	AddNeeds    []string `json:"addNeeds,omitempty" jsonschema:"further nodes to wait for"`
	RemoveNeeds []string `json:"removeNeeds,omitempty" jsonschema:"nodes no longer to wait for"`
}

func (s *server) updateNode(ctx context.Context, in updateInput) (any, error) {
	return s.set(ctx, in.NodeInput, outline.Values{
		Label: in.Label, Description: in.Description, ID: in.NewID, Link: in.Link,
		Status: in.Status, Size: in.Size, Sign: in.Sign, Days: (*string)(in.Days), Start: in.Start, Due: in.Due,
		People: in.People, Keywords: in.Keywords, Needs: in.Needs, AddNeeds: in.AddNeeds, RemoveNeeds: in.RemoveNeeds,
	})
}

// Place says where a node goes.
type Place struct {
	Parent word `json:"parent,omitempty" jsonschema:"the node that gets it as its last child: #id, a line number or a label; / for the top level"`
	After  word `json:"after,omitempty" jsonschema:"the sibling to put it after"`
	Before word `json:"before,omitempty" jsonschema:"the sibling to put it before"`
}

func (p Place) find(tree *notation.Tree) (outline.Position, error) {
	if p == (Place{}) && len(tree.Nodes) > 0 {
		return outline.Position{}, errors.New("give parent, after or before; the parent / is the top level")
	}
	return outline.FindPosition(tree, string(p.Parent), string(p.After), string(p.Before))
}

type addInput struct {
	Target
	Place
	Line string `json:"line" jsonschema:"the node in the notation, such as: [ ] Order desks (S) @anna. Without a sign it gets its group's. Further lines add siblings and, indented, children"`
}

func (s *server) addNode(ctx context.Context, in addInput) (any, error) {
	return s.editTree(ctx, in.Target, func(d *outline.Draft) error {
		at, err := in.find(d.Tree())
		if err == nil {
			_, err = d.AddLine(at, in.Line)
		}
		return err
	})
}

type moveInput struct {
	NodeInput
	Place
}

func (s *server) moveNode(ctx context.Context, in moveInput) (any, error) {
	return s.editNode(ctx, in.NodeInput, func(d *outline.Draft, nodes []int) error {
		at, err := in.find(d.Tree())
		if err == nil {
			_, err = d.Move(nodes, at)
		}
		return err
	})
}

type removeInput struct {
	NodeInput
	Discard bool `json:"discard,omitempty" jsonschema:"keep it in the text as [-], for work that was decided against"`
}

func (s *server) removeNode(ctx context.Context, in removeInput) (any, error) {
	return s.editNode(ctx, in.NodeInput, func(d *outline.Draft, nodes []int) error {
		if in.Discard {
			return d.Set(nodes, outline.Status(notation.StatusDiscarded))
		}
		return d.Remove(nodes)
	})
}

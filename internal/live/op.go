package live

import (
	"encoding/json"
	"errors"
	"fmt"
)

// Op swaps Count lines from Index on for Lines. Either may be none, which the
// wire calls an insert or a delete. In a list, every index refers to the base text.
type Op struct {
	Index, Count int
	Lines        []string
}

// Ops is a list of changes to one base text. It is never null on the wire.
type Ops []Op

// ErrInapplicable says that ops are out of order or reach past the text.
var ErrInapplicable = errors.New("the changes do not fit the text")

func (o Op) end() int    { return o.Index + o.Count }
func (o Op) growth() int { return len(o.Lines) - o.Count }

func (o Op) collides(other Op) bool {
	return o.Index < other.end() && other.Index < o.end()
}

// Apply returns the normalised text with the ops made.
func Apply(text string, ops Ops) (string, error) {
	lines := Lines(text)
	done := 0
	for _, op := range ops {
		if op.Index < done || op.Count < 0 || op.Count > len(lines)-op.Index {
			return "", ErrInapplicable
		}
		done = op.end()
	}
	return Join(splice(lines, ops)), nil
}

// splice applies ops that are known to fit.
func splice(base []string, ops Ops) []string {
	result := make([]string, 0, len(base))
	done := 0
	for _, op := range ops {
		result = append(append(result, base[done:op.Index]...), op.Lines...)
		done = op.end()
	}
	return append(result, base[done:]...)
}

// Rebase moves own ops behind foreign ones that have the same base. It reports
// false if any two collide.
func Rebase(own, foreign Ops) (Ops, bool) {
	moved := make(Ops, len(own))
	for i, op := range own {
		moved[i] = op
		for _, other := range foreign {
			if op.collides(other) {
				return nil, false
			}
			if other.end() <= op.Index {
				moved[i].Index += other.growth()
			}
		}
	}
	return moved, true
}

// wireOp has pointers where an absent member differs from zero.
type wireOp struct {
	Op    string   `json:"op"`
	Index *int32   `json:"index"`
	Count *int32   `json:"count,omitempty"`
	Lines []string `json:"lines,omitempty"`
}

// MarshalJSON writes each op with only the members of its kind.
func (ops Ops) MarshalJSON() ([]byte, error) {
	wire := make([]wireOp, len(ops))
	for i, op := range ops {
		wire[i] = wireOp{"replace", new(int32(op.Index)), new(int32(op.Count)), op.Lines}
		switch {
		case op.Count == 0 && len(op.Lines) > 0:
			wire[i].Op, wire[i].Count = "insert", nil
		case len(op.Lines) == 0:
			wire[i].Op = "delete"
		}
	}
	return json.Marshal(wire)
}

// UnmarshalJSON refuses what the protocol's schema does, and ignores the
// members that an op's kind has no use for.
func (o *Op) UnmarshalJSON(data []byte) error {
	var wire wireOp
	if err := json.Unmarshal(data, &wire); err != nil {
		return err
	}
	if wire.Index == nil || *wire.Index < 0 || wire.Count != nil && *wire.Count < 0 {
		return errors.New("an op needs an index, and neither index nor count may be negative")
	}
	*o = Op{Index: int(*wire.Index), Lines: wire.Lines}
	switch wire.Op {
	case "insert":
		return nil
	case "delete":
		o.Lines = nil
	case "replace":
	default:
		return fmt.Errorf("unknown op %.20q", wire.Op)
	}
	if wire.Count == nil {
		return fmt.Errorf("%s needs a count", wire.Op)
	}
	o.Count = int(*wire.Count)
	return nil
}

package plan

import "werkbaum/internal/notation"

// readGates finds the gate of every group, and warns of groups at odds with theirs.
func (a *analysis) readGates() {
	if roots := a.Tree.Roots; len(roots) > 0 {
		a.checkExclusive(roots, a.leader(roots).Sign.Gate())
	}
	for i := range a.nodes {
		children := a.nodes[i].Children
		if len(children) == 0 {
			continue
		}
		leader := a.leader(children)
		a.Facts[i].Gate = leader.Sign.Gate()
		a.checkExclusive(children, a.Facts[i].Gate)
		if !a.Facts[i].Discarded {
			a.checkUniform(children, leader)
		}
	}
}

// leader is the member whose sign gives a group its gate.
func (a *analysis) leader(group []int) *notation.Node {
	for _, member := range group {
		if a.nodes[member].Status != notation.StatusDiscarded {
			return &a.nodes[member]
		}
	}
	return &a.nodes[group[0]]
}

func (a *analysis) checkUniform(group []int, leader *notation.Node) {
	for _, member := range group {
		if node := &a.nodes[member]; node.Status != notation.StatusDiscarded && node.Sign.Gate() != leader.Sign.Gate() {
			a.warn(notation.Warning{Line: leader.Line, Code: notation.MixedGate, Subject: leader.Label, OtherLine: node.Line})
			return
		}
	}
}

func (a *analysis) checkExclusive(group []int, gate notation.Gate) {
	if gate != notation.GateOne {
		return
	}
	firstLine := 0
	for _, member := range group {
		switch node := &a.nodes[member]; {
		case !node.Status.Realised():
		case firstLine == 0:
			firstLine = node.Line
		default:
			a.warn(notation.Warning{Line: node.Line, Code: notation.XorConflict, Subject: node.Label, OtherLine: firstLine})
		}
	}
}

// counts reports whether a child counts towards its parent's size.
func counts(child *notation.Node) bool {
	return child.Status != notation.StatusDiscarded && child.Sign != notation.SignOptional
}

// isPathChild reports whether a needed parent can make this child needed.
func isPathChild(child *notation.Node) bool {
	return counts(child) || child.Status.Started()
}

// pool appends the members that a choice is made from: of the eligible
// children the realised ones, if there are any.
func (a *analysis) pool(members []int, parent int, eligible func(*notation.Node) bool) []int {
	start, realised := len(members), false
	for _, child := range a.nodes[parent].Children {
		node := &a.nodes[child]
		if !eligible(node) || realised && !node.Status.Realised() {
			continue
		}
		if !realised && node.Status.Realised() {
			members, realised = members[:start], true
		}
		members = append(members, child)
	}
	return members
}

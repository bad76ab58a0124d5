package notation

import "strings"

// readBlocks reads the description part, from its separator on.
func (p *parser) readBlocks(part string) {
	p.descriptions.text.Grow(len(part))
	owner, open := None, false // the block of an unknown id is open, but has no owner
	for at := 0; at < len(part); {
		end, next := LineEnd(part, at)
		uncut := withoutComment(part[at:end])
		code := trimSpaceRight(uncut)
		indent := skipSpace(code, 0)
		switch {
		case code == "" && len(uncut) < end-at, isSeparator(code[indent:]):
		case IsConflictMarker(code):
			p.warn(ConflictMarker, "")
			p.finishLine(None)
			at = next
			continue
		case code != "" && indent == 0:
			owner, open = p.openBlock(code)
		case owner != None:
			p.descriptions.add(p.tree.Nodes, owner, code[indent:])
		case code != "" && !open:
			p.warn(DescStray, "")
		}
		p.finishLine(owner)
		at = next
	}
}

func (p *parser) openBlock(code string) (owner int, open bool) {
	id := Normal(blockHead(code))
	if id == "" {
		p.warn(DescStray, "")
		return None, false
	}
	owner, known := p.tree.Lookup(id)
	if !known {
		p.warn(UnknownDesc, id)
	}
	return owner, true
}

// descriptions gathers the lines of all descriptions in one buffer. A run is
// the lines that were added for one node in a row; most nodes have one at most,
// and their description is then a substring of the buffer.
type descriptions struct {
	text      strings.Builder
	owner     int // of the current run
	runStart  int
	laterRuns map[int][]string
}

// add takes a trimmed line; an empty one asks for a paragraph break.
func (d *descriptions) add(nodes []Node, owner int, line string) {
	if owner != d.owner {
		d.endRun(nodes)
		d.owner = owner
	}
	if line == "" && strings.HasSuffix(d.text.String()[d.runStart:], "\n\n") {
		return
	}
	d.text.WriteString(line)
	d.text.WriteByte('\n')
}

func (d *descriptions) endRun(nodes []Node) {
	run := d.text.String()[d.runStart:]
	d.runStart = d.text.Len()
	switch {
	case run == "":
	case nodes[d.owner].Description == "":
		nodes[d.owner].Description = run
	default:
		if d.laterRuns == nil {
			d.laterRuns = map[int][]string{}
		}
		d.laterRuns[d.owner] = append(d.laterRuns[d.owner], run)
	}
}

// finish gives every node its description.
func (d *descriptions) finish(nodes []Node) {
	d.endRun(nodes)
	for owner, runs := range d.laterRuns {
		nodes[owner].Description = joinRuns(nodes[owner].Description, runs)
	}
	for i := range nodes {
		if node := &nodes[i]; node.Description != "" {
			node.Description = Normal(strings.Trim(node.Description, "\n"))
		}
	}
}

// joinRuns keeps a paragraph break single where two runs meet.
func joinRuns(first string, later []string) string {
	var joined strings.Builder
	joined.WriteString(first)
	for _, run := range later {
		lines := strings.TrimLeft(run, "\n")
		if len(lines) < len(run) && !strings.HasSuffix(joined.String(), "\n\n") {
			joined.WriteByte('\n')
		}
		joined.WriteString(lines)
	}
	return joined.String()
}

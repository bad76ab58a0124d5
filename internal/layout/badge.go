package layout

import (
	"cmp"
	"slices"

	"werkbaum/internal/i18n"
	"werkbaum/internal/notation"
	"werkbaum/internal/phrase"
	"werkbaum/internal/scene"
	"werkbaum/internal/typeset"
)

// badges draws the marks on a node's edges. They reach no further in than its padding.
func (c *canvas) badges(n *Node) {
	source := c.source(n)
	c.sizePill(n)
	c.people(n)
	if source.Status == notation.StatusHighRisk {
		c.riskDisc(n)
	}
	if c.heldBack(n) {
		c.ownBox(pt(n.Box.Min.X-1, n.Box.Max.Y+1), source.Status, n.dimmed)
	}
	if n.Hidden > 0 {
		chip := n.FoldHandle()
		fill, ink := c.solid(c.colors.AllOf, n.dimmed)
		if !n.dimmed {
			fill = scene.Mix(fill, c.colors.Text, 0.25)
		}
		c.Box(chip, 5, scene.Style{Fill: fill})
		c.centred(chipText(n.Hidden), badgeFont, chip.Center(), ink)
	}
}

// solid gives the colours of a filled badge and its text. A dimmed one is pale,
// with dark text, and so stays readable.
func (c *canvas) solid(color scene.Color, dimmed bool) (fill, ink scene.Color) {
	if dimmed {
		return scene.Mix(color, c.colors.Background, 0.85), c.colors.Faint
	}
	return color, c.colors.OnAccent
}

// assumesSize reports whether a node shows the size that the path takes it to have.
func (d *Diagram) assumesSize(n *Node) bool {
	source := d.source(n)
	return source.Size == notation.SizeNone && !d.options.HidePath && !source.Status.Finished() && source.Status != notation.StatusDiscarded &&
		d.ownDays(n) == ""
}

// ownDays are shown in place of the size, since they count in its place. A parent's do not count.
func (d *Diagram) ownDays(n *Node) string {
	if schedule := d.source(n).Schedule(); schedule.HasDays && !d.Plan.HasWorkBelow(n.Index) {
		return i18n.T("work.shortDays", "Number", phrase.Number(schedule.Days))
	}
	return ""
}

func (d *Diagram) namesOverloaded(n *Node) bool {
	return slices.Contains(d.source(n).People, d.Plan.Load.Overloaded)
}

func (c *canvas) sizePill(n *Node) {
	size, days, facts := c.source(n).Size, c.ownDays(n), c.facts(n)
	var style scene.Style
	var ink scene.Color
	switch {
	case facts.SizeConflict && !c.options.ForOthers:
		style.Fill, ink = c.solid(c.colors.Warning, false)
	case size != notation.SizeNone || days != "":
		style.Fill, ink = c.solid(c.colors.Accent, n.dimmed)
	case !c.assumesSize(n):
		return
	default:
		size, ink = facts.Size, c.colors.Accent
		style = scene.Style{Fill: c.colors.Background, Stroke: ink, Width: 1}
		if n.dimmed {
			style.Stroke, ink = c.colors.dim(ink), c.colors.Faint
		}
	}
	amount := cmp.Or(days, size.String())
	text := labelLine{amount, typeset.Width(amount, badgeFont)}
	width := pillWidth(text.width)
	pill := scene.XYWH(n.Box.Max.X-pillInset-width, n.Box.Min.Y-pillHeight/2-1, width, pillHeight)
	c.Box(pill, pillHeight, style)
	c.centredLine(text, badgeFont, pill.Center(), ink)
}

func (c *canvas) people(n *Node) {
	var room [mostPeople]personPill
	right := n.Box.Max.X - pillInset
	for _, person := range slices.Backward(c.peoplePills(c.source(n).People, room[:0])) {
		style, ink := scene.Style{Fill: c.colors.Pill, Stroke: c.colors.Choice, Width: 1}, c.colors.Text
		switch {
		case person.overloaded:
			style = scene.Style{}
			style.Fill, ink = c.solid(c.colors.Warning, n.dimmed)
		case n.dimmed:
			style.Stroke, ink = c.colors.dim(style.Stroke), c.colors.Faint
		}
		width := pillWidth(person.width)
		pill := scene.XYWH(right-width, n.Box.Max.Y+pillDrop-pillHeight/2, width, pillHeight)
		c.Box(pill, pillHeight, style)
		c.centredLine(person.labelLine, nameFont, add(pill.Center(), pt(0, -0.5)), ink)
		right -= width + pillGap
	}
}

func (c *canvas) riskDisc(n *Node) {
	swatch := c.swatch(notation.StatusHighRisk, n.dimmed)
	at := add(n.Box.Min, pt(1, 0))
	c.Circle(at, discRadius, scene.Style{Fill: c.colors.Background, Stroke: swatch.Border, Width: 1.5})
	pen{c.Builder, at, 0.95}.exclamationMark(swatch.Ink)
}

// ownBox shows the written status of a node that its dependencies hold back.
func (c *canvas) ownBox(at scene.Point, status notation.Status, dimmed bool) {
	swatch := c.swatch(status, dimmed)
	c.Box(scene.Rect{Min: at, Max: at}.Grow(discRadius), 4, scene.Style{Fill: swatch.Fill, Stroke: swatch.Border, Width: 1.25})
	pen{c.Builder, at, 0.8}.status(status, swatch)
}

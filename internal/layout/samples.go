package layout

import (
	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/scene"
)

// Mark is something that the diagram draws and a legend explains.
type Mark uint8

// The marks. The first are the states, in their order.
const (
	MarkStarted Mark = iota + Mark(plan.StateStarted)
	MarkReady
	MarkClosable
	MarkWaiting
	MarkDependency
	MarkSettledDependency
	MarkChoice
	MarkOptional
	MarkOffPath
	MarkHeldBack
	MarkProgress
	MarkSize
	MarkAssumedSize
	MarkWarning
	MarkBreakDown
	MarkFolded
	MarkAnyOf
	MarkOverloaded
	MarkLink
	MarkDescription
)

// SampleWidth is the room that a sample needs.
const SampleWidth = 32

// DrawSample draws a mark around a point.
func DrawSample(b *scene.Builder, mark Mark, at scene.Point, colors *Palette) {
	c := &canvas{Builder: b, colors: colors}
	left, right := add(at, pt(-SampleWidth/2, 0)), add(at, pt(SampleWidth/2, 0))
	pill := func(text string, style scene.Style, radius float32, ink scene.Color) {
		c.Box(scene.XYWH(at.X-13, at.Y-pillHeight/2, 26, pillHeight), radius, style)
		c.centred(text, badgeFont, at, ink)
	}
	switch mark {
	case MarkDependency, MarkSettledDependency:
		DrawArrow(b, []scene.Point{left, right}, c.linkStyle(mark == MarkDependency))
	case MarkChoice:
		c.Line(left, right, c.lineStyle(notation.SignAny, false))
		c.oneDisc(at, colors.Choice)
	case MarkAnyOf:
		c.Line(left, right, c.lineStyle(notation.SignAny, false))
	case MarkOverloaded:
		pill("@", scene.Style{Fill: colors.Warning}, pillHeight, colors.OnAccent)
	case MarkLink:
		pen{b, at, 1.2}.linkArrow(colors.Faint)
	case MarkDescription:
		pen{b, at, 1.1}.quoteMark(colors.Faint)
	case MarkOptional:
		c.Line(left, right, c.lineStyle(notation.SignOptional, false))
		c.ring(add(right, pt(-ringRadius, 0)), false)
	case MarkOffPath:
		swatch := c.swatch(notation.StatusPlanned, true)
		pill("", scene.Style{Fill: swatch.Fill, Stroke: swatch.Border, Width: 1.25}, 5, swatch.Ink)
	case MarkHeldBack:
		c.ownBox(at, notation.StatusInProgress, false)
	case MarkProgress:
		c.progress(around(at, SampleWidth, 3), c.swatch(notation.StatusPlanned, false), 0.6)
	case MarkSize:
		pill("M", scene.Style{Fill: colors.Accent}, pillHeight, colors.OnAccent)
	case MarkAssumedSize:
		pill("M", scene.Style{Stroke: colors.Accent, Width: 1}, pillHeight, colors.Accent)
	case MarkWarning:
		pill("M", scene.Style{Fill: colors.Warning}, pillHeight, colors.OnAccent)
	case MarkBreakDown:
		pill("…", scene.Style{Stroke: colors.Warning, Width: 1.25, Dash: scene.Dash{On: 3, Off: 3}}, 6, colors.Warning)
	case MarkFolded:
		pill(chipText(3), scene.Style{Fill: scene.Mix(colors.AllOf, colors.Text, 0.25)}, 5, colors.OnAccent)
	default:
		DrawState(b, at, plan.State(mark), colors)
	}
}

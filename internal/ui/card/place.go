package card

import "werkbaum/internal/scene"

// Distance is the space between a node and its card. It leaves the node's handle and station free.
const Distance = 30

// Beside finds the place for a card right or left of a node, and reports whether there is one.
func Beside(node scene.Rect, width, height float32, room scene.Rect) (scene.Rect, bool) {
	x := node.Max.X + Distance
	if x+width > room.Max.X {
		x = node.Min.X - Distance/2 - width
	}
	return within(scene.XYWH(x, node.Min.Y, width, height), room), x >= room.Min.X
}

// BelowOrAbove finds the place for a card where it has more room, though it may have to be shorter.
func BelowOrAbove(node scene.Rect, width, height float32, room scene.Rect) scene.Rect {
	const gap, shortest = 14, 120
	below, above := room.Max.Y-node.Max.Y-gap, node.Min.Y-gap-room.Min.Y
	if below >= min(height, above) {
		return within(scene.XYWH(node.Min.X, node.Max.Y+gap, width, min(height, max(below, shortest))), room)
	}
	height = min(height, max(above, shortest))
	return within(scene.XYWH(node.Min.X, node.Min.Y-gap-height, width, height), room)
}

// WiderSide finds the column for a card right or left of a bar, and reports whether that is wide enough.
func WiderSide(bar, room scene.Rect) (column scene.Rect, wide bool) {
	const gap, narrowest = 8, 240
	if column = room; room.Max.X-bar.Max.X >= bar.Min.X-room.Min.X {
		column.Min.X = max(bar.Max.X+gap, room.Max.X-Width)
	} else {
		column.Max.X = min(bar.Min.X-gap, room.Max.X)
		column.Min.X = max(room.Min.X, column.Max.X-Width)
	}
	return column, column.Width() >= narrowest
}

// InColumn finds the place for a card that fills a column's width, and begins as near to a height as it can.
func InColumn(column scene.Rect, top, height float32) scene.Rect {
	return within(scene.XYWH(column.Min.X, top, column.Width(), height), column)
}

// within moves an area into a room, onto whole units, and cuts off what is too high.
func within(area, room scene.Rect) scene.Rect {
	width, height := area.Width(), min(area.Height(), room.Height())
	x, y := max(room.Min.X, min(area.Min.X, room.Max.X-width)), max(room.Min.Y, min(area.Min.Y, room.Max.Y-height))
	return scene.XYWH(float32(int(x)), float32(int(y)), width, height)
}

package editor

import "image"

// bar is a scroll bar.
type bar struct {
	track, thumb image.Rectangle // empty if everything is in view
	sideways     bool
	perPixel     float64 // lines or columns that the thumb moves the view by
}

func (a *area) bars(g geometry) [2]bar {
	corner := g.size.Sub(image.Pt(g.px(barWidth), g.px(barWidth)))
	down := bar{track: image.Rect(corner.X, 0, g.size.X, g.size.Y)}
	across := bar{track: image.Rect(g.gutter, corner.Y, corner.X, g.size.Y), sideways: true}
	// The thumb is as long as the last page has lines, so it keeps its size among wrapped ones.
	total := g.share(g.bottom())
	return [2]bar{
		down.fitted(g.share(a.view.top), total-g.share(g.lastTop()), total, g.px(leastThumb)),
		across.fitted(a.view.left, g.columns(), a.view.widest, g.px(leastThumb)),
	}
}

func (b bar) fitted(first, shown, total float64, least int) bar {
	length := b.along(b.track.Size())
	size := max(least, int(float64(length)*shown/max(total, shown)))
	if size >= length || total <= shown {
		return bar{}
	}
	b.perPixel = (total - shown) / float64(length-size)
	start := b.along(b.track.Min) + round(first/b.perPixel)
	if b.thumb = b.track; b.sideways {
		b.thumb.Min.X, b.thumb.Max.X = start, start+size
	} else {
		b.thumb.Min.Y, b.thumb.Max.Y = start, start+size
	}
	return b
}

func (b bar) along(p image.Point) int {
	if b.sideways {
		return p.X
	}
	return p.Y
}

// slide scrolls so that the bar's thumb starts at a pixel.
func (a *area) slide(b bar, thumbStart int) {
	to := float64(thumbStart-b.along(b.track.Min)) * b.perPixel
	if b.sideways {
		a.view.left = to
	} else {
		a.view.top = a.geometry().atShare(to)
	}
	a.raster.Refresh()
}

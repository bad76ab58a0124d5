package scene

// Point is a position in scene units, which are pixels at 100 %. Y grows downwards.
type Point struct{ X, Y float32 }

// Towards returns the point that lies a share of the way from p to q.
func (p Point) Towards(q Point, share float32) Point {
	return Point{p.X + (q.X-p.X)*share, p.Y + (q.Y-p.Y)*share}
}

// Rect is the rectangle from Min to Max.
type Rect struct{ Min, Max Point }

// XYWH returns the rectangle with the given top left corner and size.
func XYWH(x, y, w, h float32) Rect { return Rect{Point{x, y}, Point{x + w, y + h}} }

// Width is the horizontal extent.
func (r Rect) Width() float32 { return r.Max.X - r.Min.X }

// Height is the vertical extent.
func (r Rect) Height() float32 { return r.Max.Y - r.Min.Y }

// Center is the middle of r.
func (r Rect) Center() Point { return Point{(r.Min.X + r.Max.X) / 2, (r.Min.Y + r.Max.Y) / 2} }

// Grow moves every edge outwards by d, or inwards if d is negative.
func (r Rect) Grow(d float32) Rect {
	return Rect{Point{r.Min.X - d, r.Min.Y - d}, Point{r.Max.X + d, r.Max.Y + d}}
}

// Union is the smallest rectangle around r and s. A rectangle without area counts too.
func (r Rect) Union(s Rect) Rect {
	// Comparisons are several times faster than min and max, which mind NaN.
	if s.Min.X < r.Min.X {
		r.Min.X = s.Min.X
	}
	if s.Min.Y < r.Min.Y {
		r.Min.Y = s.Min.Y
	}
	if s.Max.X > r.Max.X {
		r.Max.X = s.Max.X
	}
	if s.Max.Y > r.Max.Y {
		r.Max.Y = s.Max.Y
	}
	return r
}

// Overlaps reports whether r and s share more than an edge.
func (r Rect) Overlaps(s Rect) bool {
	return r.Min.X < s.Max.X && s.Min.X < r.Max.X && r.Min.Y < s.Max.Y && s.Min.Y < r.Max.Y
}

// Contains reports whether p is inside r or on its edge.
func (r Rect) Contains(p Point) bool {
	return r.Min.X <= p.X && p.X <= r.Max.X && r.Min.Y <= p.Y && p.Y <= r.Max.Y
}

// Distance is that from r to a point along the axes; zero inside.
func (r Rect) Distance(p Point) float32 {
	return max(r.Min.X-p.X, p.X-r.Max.X, 0) + max(r.Min.Y-p.Y, p.Y-r.Max.Y, 0)
}

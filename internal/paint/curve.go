package paint

import "math"

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(f float64) point { return point{p.x * f, p.y * f} }
func (p point) midway(q point) point  { return p.plus(q).times(0.5) }

func (p point) distance(q point) float64 {
	d := p.minus(q)
	return math.Sqrt(d.x*d.x + d.y*d.y)
}

// cubic is a Bézier curve: start, two controls, end.
type cubic [4]point

// roughLength is halfway between the chord and the way over the controls.
func (c *cubic) roughLength() float64 {
	return (c[0].distance(c[3]) + c[0].distance(c[1]) + c[1].distance(c[2]) + c[2].distance(c[3])) / 2
}

// reaches reports whether the curve may enter the rectangle.
func (c *cubic) reaches(from, to point) bool {
	var left, right, above, below int
	for _, p := range c {
		if p.x < from.x {
			left++
		} else if p.x > to.x {
			right++
		}
		if p.y < from.y {
			above++
		} else if p.y > to.y {
			below++
		}
	}
	return max(left, right, above, below) < len(c)
}

func (c *cubic) halves() (first, second cubic) {
	a, b, d := c[0].midway(c[1]), c[1].midway(c[2]), c[2].midway(c[3])
	ab, bd := a.midway(b), b.midway(d)
	middle := ab.midway(bd)
	return cubic{c[0], a, ab, middle}, cubic{middle, bd, d, c[3]}
}

// polyline fills as much of points as it takes to follow the curve within a tenth of a pixel.
func (c *cubic) polyline(points []point) []point {
	const tolerance = 0.1
	bend := 2 * max(c[1].distance(c[0].midway(c[2])), c[2].distance(c[1].midway(c[3])))
	n := min(max(1, ceil(math.Sqrt(0.75*bend/tolerance))), len(points)-1) // Wang's formula
	for i := range n + 1 {
		t := float64(i) / float64(n)
		u := 1 - t
		points[i] = c[0].times(u * u * u).plus(c[1].times(3 * u * u * t)).plus(c[2].times(3 * u * t * t)).plus(c[3].times(t * t * t))
	}
	return points[:n+1]
}

package diagram

import (
	"werkbaum/internal/scene"
	"werkbaum/internal/view"
)

// sceneCache keeps what has been drawn of a picture, for each of the four parts
// that a header and a side cut the pane into.
type sceneCache [4]struct {
	latest scene.Rect
	drawn  scene.Rect // the area that scene is good for
	scene  *scene.Scene
}

// scene draws the surroundings too, so that a pan or a zoom seldom has to draw.
func (all *sceneCache) scene(p *view.Picture, part int, visible scene.Rect) *scene.Scene {
	s := &all[part]
	covered := func(area scene.Rect) bool { return s.drawn.Contains(area.Min) && s.drawn.Contains(area.Max) }
	if s.latest = visible; s.scene == nil || !covered(visible) && !covered(p.Bounds) {
		s.drawn = visible.Grow(max(visible.Width(), visible.Height()) / 4)
		s.scene = p.Draw(s.drawn).Scene
	}
	return s.scene
}

func (all *sceneCache) latest() (looked [4]scene.Rect) {
	for part := range all {
		looked[part] = all[part].latest
	}
	return looked
}

// prepare draws what the pane is likely to ask for, and so spares the UI thread that.
func (all *sceneCache) prepare(p *view.Picture, looked [4]scene.Rect) {
	for part, visible := range looked {
		if visible != (scene.Rect{}) {
			all.scene(p, part, visible)
		}
	}
}

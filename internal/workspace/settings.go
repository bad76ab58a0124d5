package workspace

// settings are read once, at the start: what another window changes decides
// only the next one. They belong to the owner.
type settings struct {
	lane     lane // all writes to the profile's own file
	values   map[string]string
	unstored map[string]string
	writes   refresh
	active   string // the id to record as last active
	actives  refresh
	err      error
}

func (w *Workspace) loadSettings() {
	w.settings.unstored = map[string]string{}
	get(w, aside(), w.profile.Settings, func(values map[string]string, _ error) {
		w.settings.values = values // if they cannot be read there are none, and the defaults apply
	})
}

// Setting returns a setting's value, or "".
func (w *Workspace) Setting(key string) string { return w.settings.values[key] }

// SetSetting changes a setting, and stores it in the background. The empty value removes it.
func (w *Workspace) SetSetting(key, value string) {
	s := &w.settings
	if s.values[key] == value {
		return
	}
	s.values[key], s.unstored[key] = value, value
	s.writes.request(func(end func()) {
		values := s.unstored
		s.unstored = map[string]string{}
		do(w, &s.lane, func() error { return w.profile.SetSettings(values) }, func(err error) {
			for key := range values {
				if err != nil {
					s.unstored[key] = s.values[key] // goes along with the next change
				}
			}
			s.err = err
			end()
		})
	})
}

func (w *Workspace) rememberActive(id string) {
	s := &w.settings
	s.active = id
	s.actives.request(func(end func()) {
		id := s.active
		do(w, &s.lane, func() error { return w.profile.SetLastActive(id) }, func(err error) {
			s.err = err
			end()
		})
	})
}

func (w *Workspace) noteProfileError(err error) {
	if err != nil {
		w.settings.err = err
	}
}

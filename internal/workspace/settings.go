package workspace

import "maps"

// settings are read once, at the start: what another window changes decides only the next one.
type settings struct {
	m        *machine
	values   map[string]string
	unstored map[string]string
}

// apply leaves none if they cannot be read, and the defaults hold.
func (t *readSettings) apply(m *machine) {
	m.settings.values = map[string]string{}
	maps.Copy(m.settings.values, t.values)
}

// Setting returns a setting's value, or "".
func (w *Workspace) Setting(key string) string { return w.machine.settings.values[key] }

// SetSetting changes a setting, and stores it in the background. The empty value removes it.
func (w *Workspace) SetSetting(key, value string) {
	if w.Setting(key) != value {
		w.request(func(m *machine) { m.settings.set(key, value) })
	}
}

func (s *settings) set(key, value string) {
	s.values[key], s.unstored[key] = value, value
	s.m.runNewest(settingsQueue, "settings", &writeSettings{values: maps.Clone(s.unstored)})
}

func (s *settings) rememberActive(id string) {
	s.m.runNewest(settingsQueue, "active", &writeSettings{active: id})
}

// apply leaves what could not be stored to go along with the next change.
func (t *writeSettings) apply(m *machine) {
	if m.profileErr = t.err; t.err == nil {
		maps.DeleteFunc(m.settings.unstored, func(key, value string) bool {
			stored, written := t.values[key]
			return written && stored == value
		})
	}
}

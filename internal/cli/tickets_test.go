package cli_test

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"werkbaum/internal/tracker/trackertest"
)

func TestTickets(t *testing.T) {
	taiga := trackertest.Taiga(t, trackertest.Ticket{Title: "Lease", State: "Done"}, trackertest.Ticket{Title: "Desks", State: "New"})
	testscript.Run(t, testscript.Params{
		Dir: "testdata/tickets",
		Setup: func(env *testscript.Env) error {
			env.Setenv("WERKBAUM_PROFILE", env.WorkDir+"/profile")
			// No bus, so that the keyring of whoever runs the tests stays untouched.
			env.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+env.WorkDir+"/no-bus")
			env.Setenv("TAIGA", taiga.URL)
			env.Setenv("TOKEN", trackertest.Token)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

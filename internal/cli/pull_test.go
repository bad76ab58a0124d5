package cli_test

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"werkbaum/internal/live"
	"werkbaum/internal/live/livetest"
)

func TestCommandsOnASharedPlan(t *testing.T) {
	for _, script := range []string{"pull.txtar", "report.txtar"} {
		runOnASharedPlan(t, script)
	}
}

func runOnASharedPlan(t *testing.T, script string) {
	server := livetest.Start(t)
	address := server.Share("Barn", "Barn\n  - Roof\n")
	testscript.Run(t, testscript.Params{
		Files: []string{filepath.Join("testdata", "shared", script)},
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "LINK="+address.Link(), "LANG=en_US.UTF-8", "GIT_CONFIG_GLOBAL="+os.DevNull,
				"GIT_CEILING_DIRECTORIES="+env.WorkDir, "WERKBAUM_PROFILE="+filepath.Join(env.WorkDir, "profile"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits,
			// writes NAME LINE puts a line at the top, as a person's editor would.
			"writes": func(ts *testscript.TestScript, _ bool, args []string) {
				doc := server.Get(address)
				body := fmt.Sprintf(`{"baseVersion":%d,"checksum":%q,"clientId":%[3]q,"displayName":%[3]q,"seq":1,"milestone":true,"ops":[{"op":"insert","index":0,"lines":[%q]}]}`,
					doc.Version, live.Checksum(doc.Content), args[0], strings.Join(args[1:], " "))
				request, err := http.NewRequest(http.MethodPatch, string(address)+"/content", bytes.NewBufferString(body))
				ts.Check(err)
				request.Header.Set("Content-Type", "application/json")
				response, err := http.DefaultClient.Do(request)
				ts.Check(err)
				if ts.Check(response.Body.Close()); response.StatusCode != http.StatusOK {
					ts.Fatalf("the server answers %s", response.Status)
				}
			},
		},
	})
}

package tracker_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"werkbaum/internal/notation"
	"werkbaum/internal/outline"
	"werkbaum/internal/tracker"
	"werkbaum/internal/tracker/trackertest"
	"werkbaum/test/expect"
)

type ticket = trackertest.Ticket

func TestWhichNodesNameATaigaTicket(t *testing.T) {
	sites := signIn(t, "taiga", trackertest.Taiga(t))
	expect.Equal(t, linksIn(sites, `No project #US-1
Plan &taiga.move &taiga.second
  - By id #US-2
  - #own: By label #T-3 #US-4
  - Lower case #us-5
  - #other: Not a whole word #US-6, #US-7x
  - Own project &taiga.shop #US-8
    - Inherited #T-9
  - Back again #US-10`), []string{"2 move US-2", "3 move T-3", "6 shop US-8", "7 shop T-9", "8 move US-10"})
}

func TestWhereATaigaReferenceIsWritten(t *testing.T) {
	site := signIn(t, "taiga", trackertest.Taiga(t))[0]
	for before, want := range map[string]string{
		"Roof (M)":                           "Roof (M) &taiga.move #US-7",
		"Roof &taiga.move  %% soon\r\n":      "Roof &taiga.move #US-7  %% soon\r\n",
		"#roof: Roof &taiga.move \\\n tiles": "#roof: Roof &taiga.move #US-7 \\\n tiles",
		"Roof &taiga.move \\\n #roof":        "Roof &taiga.move \\\n #roof #US-7",
		"Roof &taiga.shop":                   tracker.ErrOtherProject.Error(),
		"Roof &taiga.move #T-1":              tracker.ErrLinked.Error(),
	} {
		p := plan{before}
		if err := p.edit(func(d *outline.Draft) error { return site.Link(d, 0, site.Parse("US-7", "move")[0]) }); err != nil {
			expect.Equal(t, p.text, before)
			p.text = err.Error()
		}
		expect.Equal(t, p.text, want)
	}
	p := plan{"Plan &taiga.shop\n  - Roof\n    - Tiles #T-2"}
	err := p.edit(func(d *outline.Draft) error { return site.Link(d, 1, site.Parse("US-7", "move")[0]) })
	if !errors.Is(err, tracker.ErrOtherProject) {
		t.Errorf("a task was moved to another project: %v\n%s", err, p.text)
	}
}

func TestComparingWithTaigaInBothDirections(t *testing.T) {
	server := trackertest.Taiga(t,
		ticket{Title: "Lease", State: "IN PROGRESS", Assignee: "Anna"}, ticket{Title: "Desks", State: "Ready"},
		ticket{Title: "Sign", State: "Closed", Story: 1}, ticket{Title: "Read", State: "New", Story: 1}, ticket{Title: "Party", State: "New"})
	sites := signIn(t, "taiga", server)
	const text = "Plan &taiga.move\n  - [x] Lease #US-1\n    - [ ] Sign #T-3\n    - [x] Read #T-4\n  - [x] Desks #US-2\n  - [?] Party #US-5\n  - Gone #US-9"
	pairs := compare(t, sites, text)
	expect.Equal(t, differing(pairs), []string{"US-1", "T-3", "T-4", "US-5"})
	expect.Equal(t, []string{pairs[0].Answer.Assignee, pairs[1].Answer.Page}, []string{"Anna", server.URL + "/project/move/task/3"})
	if err := pairs[5].Answer.Err; !errors.Is(err, tracker.ErrMissing) || !strings.HasPrefix(err.Error(), "US-9: ") {
		t.Errorf("a missing ticket gives %v", err)
	}

	taken := plan{text}
	expect.NoError(t, taken.edit(func(d *outline.Draft) error { return tracker.Take(d, pairs) }))
	expect.Equal(t, taken.text, "Plan &taiga.move\n  - [~] Lease #US-1\n    - [x] Sign #T-3\n    - [ ] Read #T-4\n  - [x] Desks #US-2\n  - [ ] Party #US-5\n  - Gone #US-9")

	server.SetState(3, "Needs Info")
	refusals, err := send(t, sites, pairs)
	if len(refusals) != 1 || !errors.Is(refusals[0], tracker.ErrNoState) {
		t.Errorf("refused %v", refusals)
	}
	if !errors.Is(err, tracker.ErrStale) || !strings.Contains(err.Error(), "T-3") || !strings.Contains(err.Error(), "doesn't match") {
		t.Errorf("a stale version gives %v", err)
	}
	expect.Equal(t, server.Summary(), []string{"Lease: Done", "Desks: Ready", "Sign: Needs Info", "Read: Closed", "Party: New"})
}

func TestFindingATaigaTicket(t *testing.T) {
	server := trackertest.Taiga(t, ticket{Title: "Lease", State: "New"}, ticket{Title: "Sign", State: "New", Story: 1})
	site := signIn(t, "taiga", server)[0]
	for typed, want := range map[string]string{
		"1": "Lease", "#2": "Sign", "us-1": "Lease", server.URL + "/project/move/task/2?x": "Sign",
		"US-2": "", "roof": "", "https://other.test/project/move/us/1": "",
	} {
		if found, err := site.Find(t.Context(), typed, "move"); found.Title != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q, %v", typed, found.Title, err)
		}
	}
	projects, err := site.Projects(t.Context())
	expect.NoError(t, err)
	expect.Equal(t, len(projects), trackertest.TaigaProjects)
}

func TestWhichChildrenAreOfferedAsTasks(t *testing.T) {
	site := signIn(t, "taiga", trackertest.Taiga(t))[0]
	tree := notation.Parse("Move &taiga.move\n - A\n - [x] B\n - [-] C\n - D #T-1\n | E\n | [~] F\n  - G")
	expect.Equal(t, site.Offers(tree, []int{0}, false), []tracker.Offer{
		{Node: 0, Ticked: true}, {Node: 1, Task: true, Ticked: true}, {Node: 2, Task: true}, {Node: 5, Task: true}, {Node: 6, Task: true, Ticked: true},
	})
	expect.Equal(t, site.Offers(tree, []int{6, 4}, true), []tracker.Offer{{Node: 6, Task: true, Ticked: true}})
}

func TestARetryMakesNothingTwice(t *testing.T) {
	for name, fault := range map[string]trackertest.Fault{
		"refused": func(w http.ResponseWriter, _ *http.Request, _ http.Handler) { w.WriteHeader(http.StatusBadGateway) },
		"answer lost": func(_ http.ResponseWriter, r *http.Request, next http.Handler) {
			next.ServeHTTP(httptest.NewRecorder(), r)
			panic(http.ErrAbortHandler)
		},
	} {
		t.Run(name, func(t *testing.T) {
			server := trackertest.Taiga(t)
			p := plan{"Plan\n  - Lease\n    - Tests\n    - Tests\n    - Sign\n"}
			order := tracker.Order{Site: signIn(t, "taiga", server)[0], Project: "move", Tree: notation.Parse(p.text), Stories: []int{1}, Tasks: []int{2, 3, 4}}
			server.Inject(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
				if r.Method == http.MethodPost && len(server.Summary()) == 2 {
					fault(w, r, next)
					return
				}
				next.ServeHTTP(w, r)
			})
			var creator tracker.Creator
			if made, err := creator.Create(t.Context(), order, p.edit, nil); err == nil || len(made) != 2 {
				t.Fatalf("made %d: %v", len(made), err)
			}
			server.Inject(nil)
			p.text = strings.Replace(p.text, "Plan\n", "Plan\n  - Typed meanwhile\n", 1)
			_, err := creator.Create(t.Context(), order, p.edit, nil)
			expect.NoError(t, err)
			expect.Equal(t, server.Summary(), []string{"Lease: New", "Tests: New", "Tests: New", "Sign: New"})
			expect.Equal(t, p.text, "Plan\n  - Typed meanwhile\n  - Lease &taiga.move #US-1\n    - Tests #T-2\n    - Tests #T-3\n    - Sign #T-4\n")
		})
	}
}

func TestNoTicketIsMadeThatItsNodeCannotName(t *testing.T) {
	server := trackertest.Taiga(t)
	p := plan{"Plan &taiga.shop\n  - Sign"}
	order := tracker.Order{Site: signIn(t, "taiga", server)[0], Project: "move", Tree: notation.Parse(p.text), Tasks: []int{1}}
	_, noStory := new(tracker.Creator).Create(t.Context(), order, p.edit, nil)
	order.Stories = []int{0}
	_, otherProject := new(tracker.Creator).Create(t.Context(), order, p.edit, nil)
	if !errors.Is(noStory, tracker.ErrNoStory) || !errors.Is(otherProject, tracker.ErrOtherProject) || len(server.Summary()) > 0 {
		t.Errorf("%v; %v; %v", noStory, otherProject, server.Summary())
	}
}

package ui

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/zalando/go-keyring"

	"werkbaum/internal/tracker"
	"werkbaum/internal/tracker/trackertest"
	"werkbaum/internal/ui/command"
	"werkbaum/internal/ui/kit"
)

const ticketPlan = "Move &taiga.move\n  - [~] Lease #US-1\n  - [x] Desks #US-2\n  - Party\n    - Cake\n    - [x] Date\n"

func newTaiga(t *testing.T) *trackertest.Server {
	return trackertest.Taiga(t, trackertest.Ticket{Title: "Lease", State: "Done"}, trackertest.Ticket{Title: "Desks", State: "New"},
		trackertest.Ticket{Title: "Summer party", State: "New"})
}

func signedInRig(t *testing.T) (*rig, *trackertest.Server) {
	taiga := newTaiga(t)
	t.Setenv(tracker.Variable, "taiga="+taiga.URL)
	t.Setenv(tracker.TokenVariable, trackertest.Token)
	r := newRig(t, newProfile(t, ticketPlan))
	r.until("the tickets to be found", r.tickets.inPlan)
	return r, taiga
}

func (r *rig) ticketCommands() (labels []string) {
	for _, row := range slices.DeleteFunc(r.commands.all(), func(row command.Command) bool { return !row.Shown() }) {
		if strings.Contains(row.Label, "Ticket") {
			labels = append(labels, row.Label)
		}
	}
	return labels
}

func TestTicketControlsComeAndGoWithTheSignIn(t *testing.T) {
	keyring.MockInit()
	taiga, r := newTaiga(t), newRig(t, newProfile(t, ticketPlan))
	if labels := r.ticketCommands(); len(labels) > 0 {
		t.Errorf("without a tracker: %v", labels)
	}
	r.run("Trackers")
	r.untilDialog("Sign in to a tracker")
	for _, typed := range []string{taiga.URL, "", trackertest.User, trackertest.Password} {
		r.typeText(typed)
		r.frame.Canvas().FocusNext()
	}
	r.tap("Sign In")
	r.until("both tickets to be read", func() bool { return len(r.tickets.answers) == 2 })
	if labels := r.ticketCommands(); len(labels) != 3 {
		t.Errorf("with a tracker: %v", labels)
	}
	r.run("Trackers")
	r.tap("Sign Out")
	r.until("the controls to go", func() bool { return len(r.ticketCommands()) == 0 })
}

func TestASignInWithoutASecretAsksNobody(t *testing.T) {
	keyring.MockInit()
	taiga, r := newTaiga(t), newRig(t, newProfile(t, ticketPlan))
	r.run("Trackers")
	r.untilDialog("Sign in to a tracker")
	r.typeText(taiga.URL)
	r.tap("Sign In")
	r.background.wait()
	if field, _ := r.frame.Canvas().Focused().(*kit.Entry); taiga.Requests() > 0 || field == nil || !field.Password {
		t.Errorf("%d requests, or the keyboard is not on the password", taiga.Requests())
	}
}

func TestTakingTicketsIsOneUndoStep(t *testing.T) {
	r, _ := signedInRig(t)
	r.run("Compare with Tickets")
	r.tap("Change the Plan")
	r.untilText(strings.NewReplacer("[~] Lease", "[x] Lease", "[x] Desks", "[ ] Desks").Replace(ticketPlan))
	r.press(ctrl(fyne.KeyZ))
	r.untilText(ticketPlan)
}

func TestOnlyTickedChangesAreSentAfterTheyWereShown(t *testing.T) {
	r, taiga := signedInRig(t)
	r.run("Compare with Tickets")
	r.untilDialog("Plan and tickets")
	r.typeText(" ")
	r.tap("Change the Tickets…")
	r.untilDialog("Send these changes?")
	if state := taiga.Summary()[1]; state != "Desks: New" {
		t.Fatalf("before the answer: %s", state)
	}
	r.tap("Send")
	r.until("the change", func() bool { return slices.Equal(taiga.Summary()[:2], []string{"Lease: Done", "Desks: Done"}) })
	r.untilText(ticketPlan)
}

func TestCreatingAndLinkingTickets(t *testing.T) {
	r, taiga := signedInRig(t)
	r.panes.goToLine(4)
	r.run("Create Ticket")
	r.tap("Create")
	created := strings.NewReplacer("Party", "Party #US-4", "Cake", "Cake #T-5").Replace(ticketPlan)
	r.untilText(created)
	r.until("the progress to end", func() bool { return r.dialog() == nil })

	r.panes.goToLine(1)
	r.run("Link Ticket")
	r.typeText("3\n")
	r.tap("Link")
	r.untilText(strings.Replace(created, "&taiga.move", "&taiga.move #US-3", 1))
	if len(taiga.Summary()) != 5 {
		t.Errorf("the tracker has %v", taiga.Summary())
	}
}

func TestASlowTrackerCanBeCancelled(t *testing.T) {
	r, taiga := signedInRig(t)
	taiga.Inject(func(_ http.ResponseWriter, request *http.Request, _ http.Handler) { <-request.Context().Done() })
	r.run("Compare with Tickets")
	r.tap("Cancel")
	r.typeText("A ")
	r.untilText("A " + ticketPlan)
}

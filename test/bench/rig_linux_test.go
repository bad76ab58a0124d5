package bench

import (
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"werkbaum/internal/notation"
	"werkbaum/internal/plan"
	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/test/desktop"
	"werkbaum/test/plangen"
)

// The id and name of the document that is measured.
const document = "plan"

var binaries string // a directory

func TestMain(m *testing.M) {
	var err error
	if binaries, err = os.MkdirTemp("", "werkbaum-bench"); err != nil {
		log.Fatal(err)
	}
	m.Run()
	if err := os.RemoveAll(binaries); err != nil {
		log.Fatal(err)
	}
}

var build = sync.OnceValue(func() error {
	return desktop.Build(binaries, "werkbaum/cmd/werkbaum", "werkbaum/test/bench/empty")
})

// program returns the path of "werkbaum" or "empty", built as users build it.
func program(b *testing.B, name string) string {
	must(b, build())
	return filepath.Join(binaries, name)
}

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func atEachSize(b *testing.B, measure func(b *testing.B, nodes int)) {
	for _, nodes := range []int{220, 2200, 22000} {
		b.Run(fmt.Sprint("nodes=", nodes), func(b *testing.B) { measure(b, nodes) })
	}
}

// fullPlan has an id and a description for each node, and dependencies.
func fullPlan(nodes int) string { return plangen.Realistic(nodes, 1, true) }

// everydayPlan is as large as the web editor's plan for itself: 233 nodes, 67 KB.
func everydayPlan() string {
	const more = "  The last description goes on for as long as it takes.\n"
	text := fullPlan(233)
	return text + strings.Repeat(more, (67_000-len(text))/len(more))
}

// rig is a desktop that is being watched.
type rig struct {
	*desktop.Desktop
	*screen
	b       *testing.B
	profile *store.Profile
	random  *rand.Rand
	typed   int
}

// newRig makes a profile whose last active document has that text.
func newRig(b *testing.B, text string) *rig {
	d := desktop.Start(b, program(b, "werkbaum"))
	d.Env = append(d.Env, "FYNE_THEME=light") // for the empty window, which would be dark
	r := &rig{Desktop: d, screen: connect(b, d.Display), b: b, random: rand.New(rand.NewPCG(1, 1))}
	r.profile = storetest.Open(b, d.Profile, store.Options{})
	storetest.Add(b, r.profile, document, text)
	must(b, r.profile.Settings.SetLastActive(document))
	return r
}

// open starts a window, and waits until it has nothing more to draw.
func (r *rig) open(name string) *desktop.Window {
	w := r.OpenWith(r.Command(program(r.b, name)))
	w.Activate()
	r.awaitProperty("the window", func() bool { return r.active() != 0 })
	r.watch(r.active())
	r.settle()
	return w
}

// openToType leaves the caret behind a label well inside the plan. It is a
// short one of an open task, so that every view shows all that is typed.
func (r *rig) openToType(text string) *desktop.Window {
	p, lines := plan.Analyze(notation.Parse(text)), strings.Split(text, "\n")
	later := p.Order.Tasks[len(p.Order.Tasks)/3:]
	task := later[slices.IndexFunc(later, func(task int) bool { return len(p.Tree.Nodes[task].Label) <= 20 })]
	node := &p.Tree.Nodes[task]
	_, tail, _ := strings.Cut(lines[node.Line-1], node.Label)
	w := r.open("werkbaum")
	w.Press("ctrl+g")
	w.Type(strconv.Itoa(node.Line) + "\n")
	w.Press(append([]string{"End"}, slices.Repeat([]string{"Left"}, len(tail))...)...)
	r.settle()
	return w
}

// awaitRest waits until a window has nothing more to compute, such as a forecast.
func (r *rig) awaitRest(w *desktop.Window) {
	r.Wait("the window to rest", func() bool {
		before := cpuTime(r.b, w)
		time.Sleep(time.Second / 2)
		return cpuTime(r.b, w)-before < time.Second/8
	})
}

// nextKey types made-up words, so that no cache knows them, and rubs each out again.
func (r *rig) nextKey() keysym {
	const letters = 5
	defer func() { r.typed++ }()
	if r.typed%(2*letters) >= letters {
		return backspace
	}
	return keysym('a' + r.random.IntN(26))
}

// pause lasts about as long as a fast typist's, and ends anywhere in Fyne's 60 Hz tick.
func (r *rig) pause() {
	time.Sleep(70*time.Millisecond + time.Duration(r.random.Int64N(int64(time.Second/60))))
}

// report adds the median and the 95th percentile of some times, as name-p50-ms and name-p95-ms.
func report(b *testing.B, name string, times []time.Duration) {
	slices.Sort(times)
	for _, percent := range []int{50, 95} {
		b.ReportMetric(times[len(times)*percent/100].Seconds()*1000, fmt.Sprintf("%s-p%d-ms", name, percent))
	}
}

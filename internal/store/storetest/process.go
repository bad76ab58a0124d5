package storetest

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"werkbaum/internal/failpoint"
)

const (
	programVariable = "WERKBAUM_TEST_PROGRAM"
	// patience is long, so that only a real hang fails a test on a busy machine.
	patience = time.Minute
)

// Programs are what a test binary can be started as, by name. A program talks
// to its test in lines, on standard output and with Await.
type Programs map[string]func(args []string) error

// Main is the body of a TestMain: it runs the tests, or the program that Start asked for.
func Main(m *testing.M, programs Programs) {
	name := os.Getenv(programVariable)
	if name == "" {
		os.Exit(m.Run())
	}
	if err := programs[name](os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, name+":", err)
		os.Exit(1)
	}
	os.Exit(0)
}

var input = bufio.NewScanner(os.Stdin)

// Await is for a program: it says line and returns the test's next one. It returns ""
// once the test has closed the input or has died.
func Await(line string) string {
	fmt.Println(line)
	if !input.Scan() {
		return ""
	}
	return input.Text()
}

// PauseAt makes a program say "paused" the first time that the failpoint of
// that name is reached, and go on at the test's next line.
func PauseAt(name string) {
	var once sync.Once
	failpoint.Install(func(reached string) error {
		if reached == name {
			once.Do(func() { Await("paused") })
		}
		return nil
	})
}

// Process is a running program. It is killed when the test ends.
type Process struct {
	t     testing.TB
	cmd   *exec.Cmd
	input io.WriteCloser
	lines chan string
	wait  func() error
}

func command(t testing.TB, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(executable(t), args...)
	// The race detector would otherwise sleep for a second at each exit.
	cmd.Env = append(os.Environ(), programVariable+"="+program, "GORACE=atexit_sleep_ms=0")
	cmd.Stderr = os.Stderr
	return cmd
}

// Start runs one of the programs given to Main as a real process.
func Start(t testing.TB, program string, args ...string) *Process {
	t.Helper()
	p := &Process{t: t, cmd: command(t, program, args...), lines: make(chan string, 1024)}
	var err error
	if p.input, err = p.cmd.StdinPipe(); err != nil {
		t.Fatal(err)
	}
	output, childOutput, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer childOutput.Close()
	p.cmd.Stdout = childOutput
	if err := p.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	p.wait = sync.OnceValue(p.cmd.Wait)
	t.Cleanup(p.Kill)
	go func() {
		defer output.Close()
		defer close(p.lines)
		for scanner := bufio.NewScanner(output); scanner.Scan(); {
			p.lines <- scanner.Text()
		}
	}()
	return p
}

// Race starts n copies of a program that begins with Await("ready"), lets them
// go at the same moment, and returns the next line of each once it has ended.
func Race(t testing.TB, n int, program string, args ...string) []string {
	t.Helper()
	processes := make([]*Process, n)
	for i := range processes {
		processes[i] = Start(t, program, args...)
	}
	for _, p := range processes {
		p.Expect("ready")
	}
	for _, p := range processes {
		p.Send("go")
	}
	var lines []string
	for _, p := range processes {
		lines = append(lines, p.Line())
		p.Finish()
	}
	return lines
}

// PID returns the process id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Lines delivers what the program says, and is closed when it ends.
func (p *Process) Lines() <-chan string { return p.lines }

// Line waits for what the program says next.
func (p *Process) Line() string {
	p.t.Helper()
	select {
	case line, open := <-p.lines:
		if !open {
			p.t.Fatalf("process %d ended: %v", p.PID(), p.wait())
		}
		return line
	case <-time.After(patience):
		p.t.Fatalf("process %d says nothing", p.PID())
		return ""
	}
}

// Expect fails the test unless the program says want next.
func (p *Process) Expect(want string) {
	p.t.Helper()
	if got := p.Line(); got != want {
		p.t.Fatalf("process %d says %q, want %q", p.PID(), got, want)
	}
}

// Send answers the program's Await.
func (p *Process) Send(line string) {
	p.t.Helper()
	if _, err := fmt.Fprintln(p.input, line); err != nil {
		p.t.Fatal(err)
	}
}

// Finish closes the program's input and expects it to end well.
func (p *Process) Finish() {
	p.t.Helper()
	_ = p.input.Close() // It may have ended already.
	if err := p.wait(); err != nil {
		p.t.Fatalf("process %d: %v", p.PID(), err)
	}
}

// Kill ends the process without warning, and returns when it is gone.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill() // It may have ended already.
	_ = p.wait()             // Its error says that it was killed.
}

// Freeze stops the process where it is, with all that it holds.
func (p *Process) Freeze() { p.signal(freezeSignal) }

// Thaw lets a frozen process go on.
func (p *Process) Thaw() { p.signal(thawSignal) }

func (p *Process) signal(signal os.Signal) {
	p.t.Helper()
	if signal == nil {
		p.t.Skip("this system cannot freeze a process")
	}
	if err := p.cmd.Process.Signal(signal); err != nil {
		p.t.Fatal(err)
	}
}

func executable(t testing.TB) string {
	path, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

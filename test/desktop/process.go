package desktop

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

// Process is a process that a test has started.
type Process struct {
	desktop *Desktop
	cmd     *exec.Cmd
	ended   chan struct{}
}

// Spawn starts a process that ends with the test at the latest.
func (d *Desktop) Spawn(cmd *exec.Cmd) *Process {
	d.t.Helper()
	cmd.WaitDelay = time.Second
	d.check(cmd.Start())
	p := &Process{desktop: d, cmd: cmd, ended: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // the exit status stays in cmd.ProcessState
		close(p.ended)
	}()
	d.t.Cleanup(func() { p.stop(syscall.SIGTERM) })
	return p
}

// SpawnServer is Spawn for a server that prints its address when it is ready.
func (d *Desktop) SpawnServer(cmd *exec.Cmd) (server *Process, address string) {
	d.t.Helper()
	output, err := cmd.StdoutPipe()
	d.check(err)
	server = d.Spawn(cmd)
	address, err = bufio.NewReader(output).ReadString('\n')
	d.check(err)
	return server, strings.TrimSpace(address)
}

// End sends a signal and waits for the process to end.
func (p *Process) End(signal syscall.Signal) {
	p.desktop.t.Helper()
	_ = p.cmd.Process.Signal(signal) // fails only if it has ended
	p.WaitEnd()
}

// WaitEnd waits for the process to end. One that hangs fails the test, and is
// made to write its stacks to its standard error first.
func (p *Process) WaitEnd() *os.ProcessState {
	p.desktop.t.Helper()
	select {
	case <-p.ended:
	case <-time.After(patience):
		p.stop(syscall.SIGQUIT)
		p.desktop.t.Fatalf("%s did not end within %s", p.cmd, patience)
	}
	return p.cmd.ProcessState
}

// stop sends a signal, and kills a process that ignores it.
func (p *Process) stop(signal syscall.Signal) {
	_ = p.cmd.Process.Signal(signal) // fails only if it has ended
	select {
	case <-p.ended:
	case <-time.After(10 * time.Second):
		_ = p.cmd.Process.Kill()
		<-p.ended
	}
}

func (p *Process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

//go:build interop

package interop

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"werkbaum/test/expect"
)

type object = map[string]any

// chromium is one tab, steered through the DevTools protocol on a pair of pipes.
type chromium struct {
	t        *testing.T
	in       *os.File
	out      *bufio.Reader
	session  string
	calls    int
	console  []string // every message and exception
	requests []string
}

func startChromium(t *testing.T) *chromium {
	theirIn, in, err := os.Pipe()
	expect.NoError(t, err)
	out, theirOut, err := os.Pipe()
	expect.NoError(t, err)
	cmd := exec.Command("chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--remote-debugging-pipe", "--user-data-dir="+t.TempDir())
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox") // it does not start as root otherwise
	}
	cmd.ExtraFiles = []*os.File{theirIn, theirOut}
	expect.NoError(t, cmd.Start())
	expect.NoError(t, theirOut.Close())
	expect.NoError(t, out.SetReadDeadline(time.Now().Add(3*time.Minute)))
	t.Cleanup(func() { _, _ = in.Close(), cmd.Wait() }) // it ends with its pipe
	c := &chromium{t: t, in: in, out: bufio.NewReader(out)}
	var tab struct{ TargetID, SessionID string }
	c.call("Target.createTarget", object{"url": "about:blank"}, &tab)
	c.call("Target.attachToTarget", object{"targetId": tab.TargetID, "flatten": true}, &tab)
	c.session = tab.SessionID
	for _, domain := range []string{"Runtime", "Log", "Network"} {
		c.call(domain+".enable", object{}, nil)
	}
	return c
}

func (c *chromium) call(method string, params object, result any) {
	c.t.Helper()
	c.calls++
	request := object{"id": c.calls, "method": method, "params": params}
	if c.session != "" {
		request["sessionId"] = c.session
	}
	data, err := json.Marshal(request)
	expect.NoError(c.t, err)
	_, err = c.in.Write(append(data, 0))
	expect.NoError(c.t, err)
	for {
		data, err := c.out.ReadBytes(0)
		expect.NoError(c.t, err)
		var message struct {
			ID            int
			Method        string
			Result, Error json.RawMessage
			Params        struct{ Request struct{ URL string } }
		}
		expect.NoError(c.t, json.Unmarshal(data[:len(data)-1], &message))
		switch message.Method {
		case "Log.entryAdded", "Runtime.exceptionThrown", "Runtime.consoleAPICalled":
			c.console = append(c.console, string(data))
		case "Network.requestWillBeSent":
			c.requests = append(c.requests, message.Params.Request.URL)
		}
		if message.ID != c.calls {
			continue
		}
		if message.Error != nil {
			c.t.Fatalf("%s: %s", method, message.Error)
		}
		if result != nil {
			expect.NoError(c.t, json.Unmarshal(message.Result, result))
		}
		return
	}
}

func (c *chromium) eval(expression string) any {
	c.t.Helper()
	var answer struct{ Result struct{ Value any } }
	c.call("Runtime.evaluate", object{"expression": expression, "returnByValue": true}, &answer)
	return answer.Result.Value
}

// until waits for an expression to be true.
func (c *chromium) until(expression string) {
	c.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); c.eval(expression) != true; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			c.t.Fatalf("never true: %s\n%s", expression, strings.Join(c.console, "\n"))
		}
	}
}

// screenshot keeps a picture for a person to look at, if WERKBAUM_SCREENSHOTS names a folder.
func (c *chromium) screenshot(name string) {
	if folder := os.Getenv("WERKBAUM_SCREENSHOTS"); folder != "" {
		var shot struct{ Data []byte }
		c.call("Page.captureScreenshot", object{}, &shot)
		expect.NoError(c.t, os.WriteFile(filepath.Join(folder, name+".png"), shot.Data, 0o600))
	}
}

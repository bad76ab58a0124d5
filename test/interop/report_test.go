//go:build interop

package interop

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheReportInChromium(t *testing.T) {
	dir := t.TempDir()
	git := func(args ...string) {
		run(t, dir, "git", append([]string{"-c", "user.name=a", "-c", "user.email=a@example.org"}, args...)...)
	}
	git("init", "-q")
	write(t, dir, "plan.werkbaum", strings.Replace(pagePlan, "[x]", "[ ]", 1))
	git("add", ".")
	git("commit", "-qm", "Plan")
	run(t, dir, "werkbaum", "report", write(t, dir, "plan.werkbaum", pagePlan), "--today", "2099-01-01", "-o", "report.html")

	c := startChromium(t)
	for _, width := range []int{1280, 390} {
		c.call("Emulation.setDeviceMetricsOverride", object{"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": width < 500}, nil)
		c.eval("window.old = true")
		c.call("Page.navigate", object{"url": "file://" + filepath.Join(dir, "report.html")}, nil)
		c.until(`!window.old && document.readyState === "complete" && document.querySelector("h1")?.innerText.includes("<script>")`)
		c.until(fmt.Sprintf(`document.documentElement.scrollWidth <= %d && !document.querySelector("img, iframe, script")`, width))
		c.until(`[...document.querySelectorAll("svg")].filter((svg) => svg.clientWidth > 100).length === 2`) // one chart, and the diagram
		c.screenshot(fmt.Sprint("report", width))
	}
	for _, message := range c.console {
		t.Error(message)
	}
	for _, request := range c.requests {
		if !strings.HasSuffix(request, "report.html") && request != "data:," {
			t.Errorf("it asked for %s", request)
		}
	}
}

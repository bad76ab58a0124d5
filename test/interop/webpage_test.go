//go:build interop

package interop

import (
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jonboulle/clockwork"

	"werkbaum/internal/live"
	"werkbaum/internal/live/server"
	"werkbaum/test/expect"
)

const pagePlan = `[~] Roof </title><script>window.ran = 1</script>
  - [ ] Tiles (S) @ben https://example.org/"onmouseover="window.ran=1
    " Ask <img src=x onerror="window.ran = 1"> first.
  - [ ] Gutter </text></svg><iframe src=x> (M)
    = [x] Zinc
    = Copper
  + [?] Skylight`

func TestPagesInChromium(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, "werkbaum", "export", write(t, dir, "plan.werkbaum", pagePlan), "-o", "plan.html")
	plans, err := server.Open(t.TempDir(), server.Options{Clock: clockwork.NewRealClock(), Log: log.Default()})
	expect.NoError(t, err)
	web := httptest.NewServer(plans)
	t.Cleanup(func() { web.Close(); expect.NoError(t, plans.Close()) })
	send := func(method, path, text string) (doc live.Document) {
		body, err := json.Marshal(object{"title": "Roof <i>", "content": text})
		expect.NoError(t, err)
		answer := httptest.NewRecorder()
		plans.ServeHTTP(answer, httptest.NewRequest(method, path, strings.NewReader(string(body))))
		_ = json.Unmarshal(answer.Body.Bytes(), &doc) // a deletion has no body
		return doc
	}
	document := live.APIPath + "/documents/" + send(http.MethodPost, live.APIPath+"/documents", pagePlan).ID
	address := live.Address(web.URL + document)

	c := startChromium(t)
	for _, page := range []struct{ name, link, forApp string }{
		{"file", "file://" + filepath.Join(dir, "plan.html"), ""},
		{"share", web.URL + "/?live=" + web.URL + "/elsewhere" + document, address.Link()},
		{"read", address.ReadLink(), address.ReadLink()},
	} {
		for _, width := range []int{1280, 390} {
			phone := width < 500
			c.call("Emulation.setDeviceMetricsOverride", object{"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": phone}, nil)
			c.call("Emulation.setTouchEmulationEnabled", object{"enabled": phone, "maxTouchPoints": 2}, nil)
			c.eval("window.old = true")
			c.call("Page.navigate", object{"url": page.link}, nil)
			c.until(`!window.old && document.querySelector("#picture.movable svg")?.viewBox.baseVal.x < 1 && document.readyState === "complete"`)
			c.until(fmt.Sprintf(`document.documentElement.scrollWidth <= %d && !window.ran && !document.querySelector("img, iframe, i")`, width))
			c.until(`[...document.querySelectorAll("#list > ul > li > ul > li > ul b")].map((b) => b.textContent).join() === "Zinc,Copper"`)
			usePicture(c, phone)
			c.screenshot(fmt.Sprint(page.name, width))
		}
		if page.forApp != "" {
			c.until(fmt.Sprintf(`document.querySelector("#open input").value === %q`, page.forApp))
			send(http.MethodPut, document, pagePlan+"\n  - New"+page.name)
			c.until(`document.querySelector("#picture").textContent.includes("New` + page.name + `")`)
		}
	}
	send(http.MethodDelete, document, "")
	c.until(`!document.body.innerText.includes("Tiles") && document.body.innerText.includes("no plan")`)
	for _, message := range c.console {
		t.Error(message)
	}
	for _, request := range c.requests {
		if !strings.HasPrefix(request, web.URL+"/?") && !strings.HasPrefix(request, address.ReadLink()) && !strings.HasSuffix(request, "plan.html") && request != "data:," {
			t.Errorf("it asked for %s", request)
		}
	}
}

// usePicture opens a description, zooms in and moves, by fingers or by mouse.
func usePicture(c *chromium, phone bool) {
	const box = `document.querySelector("#picture svg > rect > title").parentNode.getBoundingClientRect()`
	c.call("Runtime.evaluate", object{"expression": "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))", "awaitPromise": true}, nil)
	width, left := c.eval(box+".width").(float64), c.eval(box+".x").(float64)
	x, y := left+width/2, c.eval(box+".y").(float64)+5
	touch := func(kind string, xs ...float64) {
		points := []object{}
		for id, x := range xs {
			points = append(points, object{"id": id, "x": x, "y": y})
		}
		c.call("Input.dispatchTouchEvent", object{"type": "touch" + kind, "touchPoints": points}, nil)
	}
	mouse := func(kind string, x float64) {
		c.call("Input.dispatchMouseEvent", object{"type": "mouse" + kind, "x": x, "y": y, "button": "left", "deltaX": 0, "deltaY": -200}, nil)
	}
	if phone {
		touch("Start", x)
		touch("End")
		touch("Start", x-30, x+30)
		touch("Move", x-50, x+50)
		touch("End")
	} else {
		mouse("Pressed", x)
		mouse("Released", x)
		mouse("Wheel", x)
	}
	c.until(`document.querySelector("#card").innerText.includes("Ask <img") && document.querySelector("#card a").host === "example.org"`)
	c.until(fmt.Sprintf("%s.width > %v", box, 1.3*width))
	left = c.eval(box + ".x").(float64)
	if phone {
		touch("Start", x)
		touch("Move", x+40)
		touch("End")
	} else {
		mouse("Pressed", x)
		mouse("Moved", x+40)
		mouse("Released", x+40)
	}
	c.until(fmt.Sprintf("Math.abs(%s.x - %v) < 2", box, left+40))
}

package mcp_test

import (
	"regexp"
	"strings"
	"testing"

	"werkbaum/internal/library"
	"werkbaum/internal/live/livetest"
	"werkbaum/internal/store"
	"werkbaum/internal/store/storetest"
	"werkbaum/test/expect"
)

func TestASharedPlanWithANamesakeKeepsItsAddressFromTheAgent(t *testing.T) {
	lib := library.New(storetest.New(t, store.Options{}))
	address := livetest.Start(t).Share("Barn", "Barn\n  - Shared roof")
	expect.Must(lib.Open(t.Context(), address.Link()))
	expect.Must(lib.Create("Barn", "Barn\n  - Own roof"))
	c := connect(t, lib)

	listed, refusal := c.call("list", args{}, "Barn"), c.call("read", args{"document": "Barn"}, "refused.*several")
	if strings.Contains(listed+refusal, string(address)) {
		t.Errorf("the agent is told the address:\n%s\n%s", listed, refusal)
	}
	var texts string
	for _, reference := range regexp.MustCompile(`"document":"([^"]+)"`).FindAllStringSubmatch(listed, -1) {
		texts += c.call("read", args{"document": reference[1]}, "roof")
	}
	if !strings.Contains(texts, "Shared roof") || !strings.Contains(texts, "Own roof") {
		t.Errorf("the references of the list lead to %s", texts)
	}
}

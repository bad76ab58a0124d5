//go:build interop

package interop

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const shop = "🛒 Shop\r\n  - [ ] #pay: 💳 Payments (S)\r\n  - [ ] 🧺 Basket (S) :#pay,#gone\r\n"

// fromManual is the first block of code in a language on the page of set-ups, so that what runs is what users copy.
func fromManual(t *testing.T, language string) string {
	t.Helper()
	page, err := os.ReadFile("../../docs/scripts-and-agents.md")
	_, block, found := strings.Cut(string(page), "```"+language+"\n")
	if err != nil || !found {
		t.Fatalf("the manual has no block of %s: %v", language, err)
	}
	block, _, _ = strings.Cut(block, "```")
	return block
}

func absolute(t *testing.T, path string) string {
	t.Helper()
	path, err := filepath.Abs(path)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func expectFile(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("got  %q, %v\nwant %q", got, err, want)
	}
}

func TestMCPWithTheOfficialClient(t *testing.T) {
	dir := t.TempDir()
	path := write(t, dir, "plan.werkbaum", shop)
	write(t, dir, ".mcp.json", fromManual(t, "json"))
	run(t, dir, "node", absolute(t, "mcpclient/client.mjs"))
	expectFile(t, path, "🛒 Shop @mira\r\n  - [ ] #pay: 💳 Payments (M)\r\n    - [ ] Cards (XS)\r\n    - [x] 🏦 Bank (XS)\r\n"+
		"  - [ ] 🧺 Basket (S) &due.2027-04-01 :#pay\r\n  + 🎁 Gifts\r\n")
}

func TestLSPWithNeovim(t *testing.T) {
	for _, encoding := range []string{"utf-8", "utf-16"} {
		dir := t.TempDir()
		for _, variable := range []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"} {
			t.Setenv(variable, dir)
		}
		path := write(t, dir, "plan.werkbaum", shop)
		run(t, dir, "nvim", "--headless", "-u", write(t, dir, "init.lua", fromManual(t, "lua")), "-l", absolute(t, "testdata/neovim.lua"), encoding)
		expectFile(t, path, "#shop: 🛒 Shop\r\n  - [x] 🧺 Basket (S) :#till,#shop\r\n  - [ ] #till: 💳 Payments (S)\r\n")
	}
}

func TestLSPWithEmacs(t *testing.T) {
	dir := t.TempDir()
	path := write(t, dir, "plan.werkbaum", shop)
	t.Setenv("HOME", dir)
	warned := run(t, dir, "emacs", "--batch", "--load", write(t, dir, "init.el", fromManual(t, "elisp")), "--load", absolute(t, "testdata/emacs.el"))
	if warned != "#gone" {
		t.Errorf("the warning is at %q", warned)
	}
	expectFile(t, path, strings.ReplaceAll(shop, "#pay", "#till"))
}

func TestThePreCommitHook(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("GIT_CONFIG_GLOBAL", write(t, t.TempDir(), "config", "[user]\nname = Test\nemail = test@example.org\n"))
	run(t, dir, "git", "init", "--quiet")
	if err := os.Chmod(write(t, dir, ".git/hooks/pre-commit", fromManual(t, "sh")), 0o700); err != nil {
		t.Fatal(err)
	}
	write(t, dir, "büro plan.werkbaum", shop)
	run(t, dir, "git", "add", ".")
	run(t, dir, "werkbaum", "set", "büro plan.werkbaum", "3", "--remove-needs", "#gone")
	commit := exec.Command("git", "commit", "--message", "Plan")
	commit.Dir = dir
	if output, err := commit.CombinedOutput(); err == nil || !strings.Contains(string(output), "unknownDep") {
		t.Fatalf("the staged text has a warning, but git says %v\n%s", err, output)
	}
	run(t, dir, "git", "commit", "--all", "--message", "Plan")
}

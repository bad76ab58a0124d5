package main

import (
	"os"
	"path"
	"strings"
	"testing"

	"werkbaum/assets"
)

func TestTheNoticesCoverEveryModuleAndFont(t *testing.T) {
	t.Chdir("../..")
	modules, err := required()
	if err != nil || len(modules) == 0 {
		t.Fatal(modules, err)
	}
	want := func(what, text string) {
		if !strings.Contains(assets.Notices, text) {
			t.Errorf("%s is not in %s; run make notices", what, output)
		}
	}
	for _, m := range modules {
		want(m.String(), "\n"+m.String()+": ")
	}
	files, err := os.ReadDir(fontsDir)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if name := file.Name(); noticeFile.MatchString(name) {
			text, err := os.ReadFile(path.Join(fontsDir, name))
			if err != nil {
				t.Fatal(err)
			}
			want(name, tidied(text))
		} else if path.Ext(name) != ".go" {
			want(name, name) // NOTICE.txt must name it.
		}
	}
}

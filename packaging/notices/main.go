// Notices writes assets/NOTICES.txt: the licences of Go, of every module in
// go.mod and of the fonts. Run it from the project's root.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path"
	"regexp"
	"strings"
)

const (
	output   = "assets/NOTICES.txt"
	fontsDir = "assets/fonts"
	preface  = `Werkbaum Desktop is built and tested with the software and fonts below.
Not every build contains all of them. These are their notices.
`
)

var (
	noticeFile = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|notice|ofl)([-_.].*)?$`)
	notBuiltIn = regexp.MustCompile(`^(testdata|cmd|_?examples?|fuzz)$`)
)

func main() {
	log.SetFlags(0)
	text, err := generate()
	if err == nil {
		err = os.WriteFile(output, []byte(text), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

type module struct{ Path, Version, Dir string }

func (m module) String() string { return m.Path + " " + m.Version }

func goCommand(args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...)
	cmd.Stderr = os.Stderr
	return cmd.Output()
}

// required lists the modules of go.mod, which are all that any build can contain.
func required() ([]module, error) {
	var file struct{ Require []module }
	data, err := goCommand("mod", "edit", "-json")
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	return file.Require, err
}

func generate() (string, error) {
	modules, err := required()
	if err != nil {
		return "", err
	}
	root, err := goCommand("env", "GOROOT")
	if err != nil {
		return "", err
	}
	goLicence, err := os.ReadFile(path.Join(strings.TrimSpace(string(root)), "LICENSE"))
	if err != nil {
		return "", err
	}
	all := &notices{owners: map[string][]string{}}
	all.add("Go and its standard library", goLicence)
	if err := all.addDir("Fonts", fontsDir); err != nil {
		return "", err
	}
	for _, m := range modules {
		data, err := goCommand("mod", "download", "-json", m.Path+"@"+m.Version)
		if err == nil {
			err = json.Unmarshal(data, &m)
		}
		if err == nil {
			err = all.addDir(m.String(), m.Dir)
		}
		if err != nil {
			return "", fmt.Errorf("%s: %w", m, err)
		}
	}
	return all.String(), nil
}

// notices holds each text once, with all that it applies to.
type notices struct {
	texts  []string
	owners map[string][]string
}

func tidied(text []byte) string {
	return strings.Trim(string(bytes.ToValidUTF8(bytes.ReplaceAll(text, []byte("\r"), nil), nil)), "\n\f\uFEFF")
}

func (n *notices) add(owner string, data []byte) {
	text := tidied(data)
	if n.owners[text] == nil {
		n.texts = append(n.texts, text)
	}
	n.owners[text] = append(n.owners[text], owner)
}

// addDir also looks into folders, where a module keeps the notices of the code and fonts that it bundles.
func (n *notices) addDir(owner, dir string) error {
	files, found := os.DirFS(dir), false
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && notBuiltIn.MatchString(entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || !noticeFile.MatchString(entry.Name()) || path.Ext(name) == ".go":
			return nil
		}
		text, err := fs.ReadFile(files, name)
		n.add(owner+": "+name, text)
		found = true
		return err
	})
	if err == nil && !found {
		return fmt.Errorf("no licence in %s", dir)
	}
	return err
}

func (n *notices) String() string {
	all, rule := preface, strings.Repeat("=", 78)
	for _, text := range n.texts {
		all += fmt.Sprintf("\n%s\n%s\n%s\n\n%s\n", rule, strings.Join(n.owners[text], "\n"), rule, text)
	}
	return all
}

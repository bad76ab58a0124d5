package cli

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"werkbaum/internal/atomicfile"
	"werkbaum/internal/git"
	"werkbaum/internal/plain"
)

const gitAttribute = "*.werkbaum merge=werkbaum diff=werkbaum"

func newGitSetup() *cobra.Command {
	return &cobra.Command{
		Use:   "git-setup",
		Short: "Make this git repository merge and compare plans by node",
		Long: `Make the repository around the working directory use "werkbaum merge" and
"werkbaum diff" for *.werkbaum. It adds one line to .gitattributes, which you
commit, and three settings to the repository's own configuration, which git
does not share: run it once in every clone.

"git diff --no-ext-diff" still shows the lines.`,
		Example: `  werkbaum git-setup && git add .gitattributes`,
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return setUpGit(cmd) },
	}
}

func setUpGit(cmd *cobra.Command) error {
	root, err := git.Root(cmd.Context(), "")
	if err != nil {
		return err
	}
	program, err := programForShell()
	if err != nil {
		return err
	}
	// If the program is gone or cannot read a side, git's own merge runs. Otherwise
	// the file would be left without markers, and without their changes.
	driver := program + " merge --marker-size %L -o %A -- %O %A %B; code=$?; test $code -le 1 && exit $code; " +
		"git merge-file --marker-size %L -L ours -L base -L theirs -- %A %O %B"
	told := []string{"In this repository's git configuration:"}
	for _, setting := range [][2]string{
		{"merge.werkbaum.name", "Werkbaum's merge by node"},
		{"merge.werkbaum.driver", strings.Replace(driver, program, strings.ReplaceAll(program, "%", "%%"), 1)},
		{"diff.werkbaum.command", program + " diff --git --"},
	} {
		if _, err := git.Run(cmd.Context(), root, "config", "--local", "--replace-all", setting[0], setting[1]); err != nil {
			return err
		}
		told = append(told, "  "+setting[0]+" = "+setting[1])
	}
	path := filepath.Join(root, ".gitattributes")
	added, err := addGitAttribute(path)
	if err != nil {
		return fileError(path, err)
	}
	heading := "Already in " + path + ":"
	if added {
		heading = "Added to " + path + ", which you should commit:"
	}
	return printLines(cmd.OutOrStdout(), append(told, heading, "  "+gitAttribute), plain.Printable)
}

// programForShell names this program for the shell in which git runs a driver.
// The bare name outlasts an upgrade, so it is used if it leads here.
func programForShell() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	if found, err := exec.LookPath("werkbaum"); err == nil && atomicfile.Same(found, self) {
		return "werkbaum", nil
	}
	return "'" + strings.ReplaceAll(filepath.ToSlash(self), "'", `'\''`) + "'", nil
}

func addGitAttribute(path string) (added bool, err error) {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return false, atomicfile.ErrNotAFile // git follows no link here, and it may lead anywhere
	}
	content, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	text, lineEnd := string(content), "\n"
	for line := range strings.Lines(text) {
		if slices.Equal(strings.Fields(line), strings.Fields(gitAttribute)) {
			return false, nil
		}
	}
	if strings.Contains(text, "\r\n") {
		lineEnd = "\r\n"
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += lineEnd
	}
	return true, atomicfile.Write(path, func(to io.Writer) error {
		_, err := io.WriteString(to, text+gitAttribute+lineEnd)
		return err
	})
}

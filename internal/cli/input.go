package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"werkbaum/internal/plain"
)

// readText reads the plan in the file at path, or on standard input for "-".
func readText(cmd *cobra.Command, path string) (string, error) {
	input, name := cmd.InOrStdin(), "standard input"
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return "", fileError(path, err)
		}
		defer file.Close()
		input, name = file, path
	}
	text, err := plain.Read(input)
	if err != nil {
		return "", fileError(name, err)
	}
	return text, nil
}

// fileError names the file once, followed by the cause.
func fileError(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if name == "" {
		return errors.New("the name of the file is empty")
	}
	return fmt.Errorf("%s: %w", name, err)
}

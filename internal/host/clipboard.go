package host

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"runtime"
)

// ErrNoClipboardTool means that xclip is not installed.
var ErrNoClipboardTool = errors.New("copying a picture needs xclip")

// CopyPNG puts a picture on the clipboard.
func CopyPNG(png []byte) error {
	switch runtime.GOOS {
	case "windows":
		return copyFromFile(png, "powershell", "-NoProfile", "-STA", "-Command",
			`Add-Type -AssemblyName System.Windows.Forms, System.Drawing; `+
				`[Windows.Forms.Clipboard]::SetImage([Drawing.Image]::FromFile($env:WERKBAUM_PICTURE))`)
	case "darwin":
		return copyFromFile(png, "osascript", "-e",
			`set the clipboard to (read (POSIX file (system attribute "WERKBAUM_PICTURE")) as «class PNGf»)`)
	}
	cmd := exec.Command("xclip", "-selection", "clipboard", "-target", "image/png", "-in")
	cmd.Stdin = bytes.NewReader(png)
	detach(cmd)
	err := cmd.Run()
	if errors.Is(err, exec.ErrNotFound) {
		return ErrNoClipboardTool
	}
	return err
}

// copyFromFile runs a script that finds the picture's path in its environment,
// where no quoting can go wrong.
func copyFromFile(png []byte, program string, args ...string) (err error) {
	file, err := os.CreateTemp("", "werkbaum-*.png")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.Remove(file.Name())) }()
	_, err = file.Write(png)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), "WERKBAUM_PICTURE="+file.Name())
	detach(cmd)
	return cmd.Run()
}

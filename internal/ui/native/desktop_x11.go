//go:build cgo && linux && !wayland

package native

/*
#cgo LDFLAGS: -lX11
#include <stdlib.h>
#include <X11/Xlib.h>

static double desktopDPI(void *display) {
	char *value = XGetDefault((Display *)display, "Xft", "dpi");
	return value ? strtod(value, NULL) : 0;
}

extern void *glfwSetErrorCallback(void *callback);
extern const char *glfwGetX11SelectionString(void);

// An empty selection is an error to GLFW, which its Go binding would keep, and panic with at the next call.
static const char *primarySelection(void) {
	void *callback = glfwSetErrorCallback(NULL);
	const char *text = glfwGetX11SelectionString();
	glfwSetErrorCallback(callback);
	return text;
}
*/
import "C"

import (
	"os"
	"strconv"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"werkbaum/internal/ui/kit"
)

// joinDesktop takes up the desktop's scale and its primary selection.
func joinDesktop() {
	kit.UseSelected(primary{})
	// Fyne would guess from the monitor's size in millimetres, and takes a scale only from the environment.
	if scale := desktopScale(); scale >= 0.5 && scale <= 8 && os.Getenv("FYNE_SCALE") == "" {
		// Both fail only for a name that is not valid.
		_ = os.Setenv("FYNE_SCALE", strconv.FormatFloat(scale, 'f', 2, 64))
		_ = os.Setenv("FYNE_DISABLE_DPI_DETECTION", "1")
	}
}

// desktopScale is what the user has set for all programs, or 0. GNOME and KDE
// say it as Xft.dpi, and some smaller desktops as GDK_SCALE.
func desktopScale() float64 {
	const usualDPI = 96
	toolkit, _ := strconv.ParseFloat(os.Getenv("GDK_SCALE"), 64) // 0 unless it is set
	return max(toolkit, float64(C.desktopDPI(unsafe.Pointer(glfw.GetX11Display())))/usualDPI)
}

// primary is the text that was last selected in any program.
type primary struct{}

func (primary) Content() string        { return C.GoString(C.primarySelection()) }
func (primary) SetContent(text string) { glfw.SetX11SelectionString(text) }

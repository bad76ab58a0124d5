//go:build cgo

package native

// Under the locale C, or none, Fyne complains on standard error while its
// packages initialise, whatever the command is. That is before any Go code of
// ours can run, so C puts standard error aside until then.

/*
#include <fcntl.h>
#include <unistd.h>

static int kept = -1;

__attribute__((constructor)) static void silence(void) {
	int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
	if (nowhere < 0) return;
	kept = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3);
	if (kept >= 0) dup2(nowhere, STDERR_FILENO);
	close(nowhere);
}

static void speak(void) {
	if (kept < 0) return;
	dup2(kept, STDERR_FILENO);
	close(kept);
}
*/
import "C"

func init() { C.speak() }

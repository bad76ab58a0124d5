package export

import (
	"cmp"
	"os"
	"regexp"

	"github.com/jeandeaual/go-locale"
)

// letterLocale matches the locales of the countries that use Letter, such as en_US.UTF-8 or es-MX.
var letterLocale = regexp.MustCompile(`[-_](US|CA|MX|CL|CO|PH|VE)\b`)

// LocalPaper is the sheet that the user's printer is likely to hold. Many who have
// their system in American English print on A4, so its setting for paper comes first.
func LocalPaper() Paper {
	system, _ := locale.GetLocale() // it fails where none is set
	if letterLocale.MatchString(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_PAPER"), system)) {
		return Letter
	}
	return A4
}

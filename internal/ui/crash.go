package ui

import "werkbaum/internal/i18n"

// crashNotice tells that an earlier process crashed, until it is closed.
type crashNotice struct {
	log       string // the path of the crash log, or ""
	dismissed func()
}

func (c *crashNotice) band() *band {
	if c.log == "" {
		return nil
	}
	return warningBand(i18n.T("band.crashed", "Path", c.log),
		do(i18n.T("band.copyPath"), func() { copyText(c.log) }),
		do(i18n.T("common.close"), func() {
			c.log = ""
			c.dismissed()
		}),
	)
}

package change

import "strings"

const byteOrderMark = "\ufeff"

// form is what belongs to a text as a whole, and to none of its lines.
type form struct {
	mark     bool // it starts with a byte order mark
	lineEnd  string
	finalEnd bool // its last line has a line end
}

// commonForm merges the forms of three texts, and returns the texts without a
// byte order mark and with an end on every line. If one side gave the whole
// text other line ends, all three get those.
func commonForm(texts [3]string) (form, [3]string) {
	var forms [3]form
	uniform, fallback := true, "\n"
	for s, text := range texts {
		texts[s], forms[s].mark = strings.CutPrefix(text, byteOrderMark)
		forms[s].finalEnd = strings.HasSuffix(text, "\n") || strings.HasSuffix(text, "\r")
		end, only := lineEndOf(text)
		if forms[s].lineEnd, uniform = end, uniform && only; end != "" {
			fallback = end
		}
	}
	for s := range forms {
		if forms[s].lineEnd == "" {
			forms[s].lineEnd = fallback
		}
	}
	was, ours, theirs := forms[base], forms[Ours], forms[Theirs]
	merged := form{
		mark:     forms[pick(was.mark, ours.mark, theirs.mark, true)[Ours]].mark,
		lineEnd:  forms[pick(was.lineEnd, ours.lineEnd, theirs.lineEnd, true)[Ours]].lineEnd,
		finalEnd: forms[pick(was.finalEnd, ours.finalEnd, theirs.finalEnd, true)[Ours]].finalEnd,
	}
	for s, f := range forms {
		if uniform && f.lineEnd != merged.lineEnd {
			texts[s] = strings.ReplaceAll(texts[s], f.lineEnd, merged.lineEnd)
		}
		if !f.finalEnd && texts[s] != "" {
			texts[s] += merged.lineEnd
		}
	}
	return merged, texts
}

// lineEndOf returns a text's most common line end, and whether it has no other.
func lineEndOf(text string) (end string, only bool) {
	both := strings.Count(text, "\r\n")
	lf, cr := strings.Count(text, "\n")-both, strings.Count(text, "\r")-both
	most := max(both, lf, cr)
	switch most {
	case 0:
	case lf:
		end = "\n"
	case both:
		end = "\r\n"
	default:
		end = "\r"
	}
	return end, most == both+lf+cr
}

func (f form) apply(text string) string {
	if !f.finalEnd {
		text = withoutLineEnd(text)
	}
	if f.mark {
		return byteOrderMark + text
	}
	return text
}

func withoutLineEnd(line string) string {
	return strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
}

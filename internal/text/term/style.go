package term

// Style holds the parameters of an SGR sequence. Only the terminal's own colours
// are used, so they suit a light theme and a dark one.
type Style string

// The styles in use.
const (
	Plain   Style = ""
	Bold    Style = "1"
	Faint   Style = "2"
	Reverse Style = "7"
	Red     Style = "31"
	Green   Style = "32"
	Yellow  Style = "33"
	Cyan    Style = "36"
)

// Paint returns text, which must be escaped already, in this style.
func (s Style) Paint(text string) string { return "\x1b[" + string(s) + "m" + text + "\x1b[m" }

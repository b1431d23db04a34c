package imports

import (
	"errors"
	"strings"
	"time"

	"github.com/gitwhy/git-why/internal/text/pattern"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/dates"
)

var (
	dashPattern = pattern.Lazy(` (?:[—–―−‒‐‑]|-{1,3}) |[—―]|: `)
	// dunderPattern finds "__init__.py" after a formatter has taken it for bold.
	dunderPattern = pattern.Lazy(`\*\*(\w+)\*\*(\.py|/)`)
)

// heading is "DATE — decision".
type heading struct {
	date    time.Time
	dayOnly bool
	// dash is the one that this file uses between the two.
	dash string
	text string
}

func (h heading) mark() string { return h.date.Format(time.DateOnly) + letters(h.text) }

// cutHeading returns the text of a second-level heading, or of one at another
// level that begins with a date.
func cutHeading(line string) (string, bool) {
	text := strings.TrimLeft(line, "#")
	marks := line[:len(line)-len(text)]
	if marks == "" {
		return "", false
	}
	text = strings.TrimSpace(strings.TrimSuffix(text, " "+marks))
	if marks == "##" {
		return text, true
	}
	_, err := parseHeading(text)
	return text, err == nil
}

// parseHeading sets the text even if it fails.
func parseHeading(line string) (heading, error) {
	line = decision.Clean(withPlainSpaces(line))
	at := dashPattern().FindStringIndex(line)
	if at == nil {
		return heading{text: line}, errors.New(`its heading is not of the form "YYYY-MM-DD — decision"`)
	}
	day := line[:at[0]]
	date, err := dates.ParseAbsolute(day, time.UTC)
	return heading{date: date, dayOnly: !strings.Contains(day, ":"), dash: line[at[0]:at[1]], text: unformat(line[at[1]:])}, err
}

// cutDash splits a rejected option from its reason. A hyphen does so only
// where the heading shows that the file's dashes have become hyphens.
func cutDash(text, dash string) (option, whyNot string) {
	for _, separator := range []string{" — ", dash, " – ", "—"} {
		if option, whyNot, ok := strings.Cut(text, separator); ok {
			return strings.TrimSpace(option), strings.TrimSpace(whyNot)
		}
	}
	return text, ""
}

// unformat takes back the escapes that a Markdown formatter adds outside code spans.
func unformat(text string) string {
	if strings.ContainsAny(text, `\*`) {
		escapes := strings.NewReplacer(`\_`, "_", `\*`, "*", `\[`, "[", `\]`, "]", `\<`, "<", `\#`, "#", `\~`, "~")
		parts := strings.Split(text, "`")
		for i := 0; i < len(parts); i += 2 {
			parts[i] = escapes.Replace(dunderPattern().ReplaceAllString(parts[i], "__${1}__$2"))
		}
		text = strings.Join(parts, "`")
	}
	return decision.Clean(text)
}

// withPlainSpaces undoes what copying from a web page does to spaces.
func withPlainSpaces(text string) string { return strings.ReplaceAll(text, "\u00a0", " ") }

func unformatPath(name string) string {
	return strings.ReplaceAll(strings.Trim(unformat(name), "`"), `\`, "/")
}

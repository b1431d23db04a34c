// Package weblink says which recorded links may be made clickable.
package weblink

import (
	"net/url"
	"strings"

	"github.com/gitwhy/git-why/internal/text/unseen"
)

// IsSafe reports whether link leads to a web page, and shows which: it names no
// user before the host, and has no character that could hide text or end the link.
func IsSafe(link string) bool {
	if strings.ContainsAny(link, " \t<>\"`\\") || unseen.Escape(link) != link {
		return false
	}
	u, err := url.Parse(link)
	return err == nil && (u.Scheme == "https" || u.Scheme == "http") && u.Hostname() != "" && u.User == nil
}

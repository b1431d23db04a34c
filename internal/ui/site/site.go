// Package site draws the decisions as one HTML page that needs nothing else:
// no server, no network and no other file.
//
// Recorded text is never markup. It stands in the page as JSON, the script puts
// it into text nodes, and a content security policy lets nothing run or load
// but the page's own script and style.
package site

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"io/fs"
	"strings"

	"github.com/gitwhy/git-why/decision"
)

//go:embed assets
var assets embed.FS

// signature is in the head of every page that git-why has written. It is
// permanent: without it, an earlier export would count as somebody else's file.
const signature = `<meta name="generator" content="git-why">`

// Page returns the page for all. Equal decisions give equal bytes, in any order.
func Page(all []decision.Decision) ([]byte, error) {
	data, err := encode(all)
	if err != nil {
		return nil, err
	}
	style, script := join("assets/*.css"), join("assets/*.js")
	page := strings.NewReplacer(
		"{{signature}}", signature,
		"{{policy}}", "default-src 'none'; base-uri 'none'; form-action 'none'; style-src "+digest(style)+"; script-src "+digest(script),
		"{{style}}", style,
		"{{script}}", script,
		"{{decisions}}", data,
	).Replace(join("assets/page.html"))
	return []byte(page), nil
}

// Wrote reports whether content is a page from [Page], of any release.
func Wrote(content []byte) bool {
	head, _, _ := bytes.Cut(content, []byte("<title>"))
	return len(head) < len(content) && bytes.Contains(head, []byte(signature))
}

// join concatenates assets in the order of their names. Their line ends are
// made the same wherever the program was built.
func join(pattern string) string {
	names, _ := fs.Glob(assets, pattern) // the patterns are well formed
	var b strings.Builder
	for _, name := range names {
		data, _ := assets.ReadFile(name) // an embedded file can always be read
		b.Write(data)
	}
	return strings.ReplaceAll(b.String(), "\r\n", "\n")
}

// digest names an inline script or style in a content security policy.
func digest(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

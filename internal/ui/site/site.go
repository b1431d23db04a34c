// Package site draws the decisions as one HTML page that needs nothing else:
// no server, no network and no other file.
//
// Recorded text is never markup. It stands in the page as JSON, the script puts
// it into text nodes, and a content security policy lets nothing run or load
// but the page's own script and style.
//
// The script is written in TypeScript, in the folder script. There, "npm run build"
// joins it into assets/page.js, and "npm run check" tests that this was done.
package site

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"html"
	"io/fs"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/searchrules"
	"github.com/gitwhy/git-why/internal/text/unseen"
	"github.com/gitwhy/git-why/why"
)

//go:embed assets
var assets embed.FS

// signature is in the head of every page that git-why has written. It is
// permanent: without it, an earlier export would count as somebody else's file.
const signature = `<meta name="generator" content="git-why">`

// nameTag holds the project's name, so that the next export can keep it.
const nameTag = `<meta name="application-name" content="`

// Content is what a page shows.
type Content struct {
	// Name is the project's.
	Name      string
	Decisions []decision.Decision
	// Locations lead from decisions to their code and their commits.
	Locations []why.Location
}

// Page draws c. Equal decisions give equal bytes, in any order.
func Page(c Content) ([]byte, error) {
	data, err := encode(c)
	if err != nil {
		return nil, err
	}
	rules, err := json.Marshal(searchrules.All())
	if err != nil {
		return nil, err
	}
	name := html.EscapeString(unseen.Escape(c.Name))
	style, script := join("assets/*.css"), join("assets/*.js")
	page := strings.NewReplacer(
		"{{signature}}", signature,
		"{{nameTag}}", nameTag+name+`">`,
		"{{name}}", name,
		"{{rules}}", string(rules),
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

// Name returns the project's name on a page from [Page]. One from the first release has none.
func Name(content []byte) string {
	head, _, _ := bytes.Cut(content, []byte("<title>"))
	_, rest, _ := bytes.Cut(head, []byte(nameTag))
	name, _, _ := bytes.Cut(rest, []byte(`"`))
	return html.UnescapeString(string(name))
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

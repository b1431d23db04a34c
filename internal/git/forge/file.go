package forge

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/lists"
)

// File returns the address of a file or a folder in a commit, at some lines unless from is 0.
func (s Site) File(commit, name string, from, to int) string {
	if s.kind == "" {
		return ""
	}
	escaped := strings.Join(lists.Map(strings.Split(name, "/"), url.PathEscape), "/")
	page := s.page("", map[string]string{GitHub: "blob", GitLab: "-/blob", Gitea: "src/commit", Bitbucket: "src"}, commit+"/"+escaped)
	lines := map[string]string{GitHub: "#L%d-L%d", GitLab: "#L%d-%d", Gitea: "#L%d-L%d", Bitbucket: "#lines-%d:%d"}[s.kind]
	if s.isBitbucketServer() {
		page = s.page("", map[string]string{Bitbucket: "browse"}, escaped+"?at="+commit)
		lines = "#%d-%d"
	}
	if from == 0 {
		return page
	}
	if isRendered(name) {
		page += map[string]string{GitHub: "?plain=1", GitLab: "?plain=1", Gitea: "?display=source"}[s.kind]
	}
	return page + fmt.Sprintf(lines, from, to)
}

// isRendered reports whether services show a file as a document, without line numbers, unless asked.
func isRendered(name string) bool {
	return slices.Contains([]string{".md", ".markdown", ".mdx", ".rst", ".adoc", ".org", ".csv", ".tsv", ".ipynb"}, strings.ToLower(path.Ext(name)))
}

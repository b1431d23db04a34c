// Package forge builds the addresses of a project's pages on its hosting service,
// from the URL of a remote. It fetches nothing.
package forge

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/transport"
)

// The kinds of service. Auto goes by the host, and Off builds no address.
const (
	Auto      = "auto"
	GitHub    = "github"
	GitLab    = "gitlab"
	Gitea     = "gitea"
	Bitbucket = "bitbucket"
	Off       = "off"
)

// Site is a project on a hosting service. The zero site has no addresses.
type Site struct {
	kind string
	// host has the scheme, and project is the path from there.
	host, project string
}

// Of returns the site of a clone.
func Of(config gitx.Config, branch, kind string) Site { return At(Home(config, branch), kind) }

// Home returns the URL of the project's own remote, or "" if there is none. In a
// fork that is "upstream", whose requests and issues the messages name.
func Home(config gitx.Config, branch string) string {
	names := transport.Names(config)
	for _, name := range []string{"upstream", "origin", transport.Default(config, branch)} {
		if slices.Contains(names, name) {
			return config["remote."+name+".url"][0]
		}
	}
	return ""
}

// Name returns the name of the repository at a URL or a path, as "git clone" would call its folder.
func Name(location string) string {
	u := parse(location)
	if u != nil {
		location = u.Path
	}
	const separators = `/\`
	location = strings.TrimSuffix(strings.TrimRight(location, separators), ".git")
	location = strings.TrimRight(location, separators)
	return location[strings.LastIndexAny(location, separators)+1:]
}

// At returns the site that a remote's URL leads to.
func At(remote, kind string) Site {
	u := parse(remote)
	if u == nil || kind == Off {
		return Site{}
	}
	s := Site{kind: kind, host: "https://" + u.Hostname(), project: strings.TrimSuffix(strings.Trim(u.EscapedPath(), "/"), ".git")}
	if u.Scheme == "http" || u.Scheme == "https" {
		s.host = u.Scheme + "://" + u.Host
	}
	if host, known := public(u.Hostname()); known != "" {
		s.host, s.kind = "https://"+host, known
	}
	if s.kind == Auto || !strings.Contains(s.project, "/") {
		return Site{}
	}
	if s.isBitbucketServer() {
		owner, name, _ := strings.Cut(strings.TrimPrefix(s.project, "scm/"), "/")
		s.project = "projects/" + owner + "/repos/" + name
	}
	return s
}

// parse also reads "git@host:path". It returns nil for a local path.
func parse(remote string) *url.URL {
	if host, path, found := strings.Cut(remote, ":"); found && !strings.HasPrefix(path, "//") && len(host) > 1 && !strings.Contains(host, "/") {
		remote = "ssh://" + host + "/" + path
	}
	u, err := url.Parse(remote)
	if err != nil || u.Hostname() == "" {
		return nil
	}
	return u
}

// public returns the web host and the kind of a service that is open to all.
func public(host string) (web, kind string) {
	host = strings.ToLower(host)
	for _, alias := range []string{"www.", "ssh.", "altssh."} {
		host = strings.TrimPrefix(host, alias)
	}
	return host, map[string]string{"github.com": GitHub, "gitlab.com": GitLab, "bitbucket.org": Bitbucket, "gitea.com": Gitea, "codeberg.org": Gitea}[host]
}

func (s Site) isBitbucketServer() bool {
	return s.kind == Bitbucket && s.host != "https://bitbucket.org"
}

// IsGitLab reports whether "#12" is an issue here, and never a request.
func (s Site) IsGitLab() bool { return s.kind == GitLab }

// Commit returns the address of a commit.
func (s Site) Commit(id string) string {
	return s.page("", map[string]string{GitHub: "commit", GitLab: "-/commit", Gitea: "commit", Bitbucket: "commits"}, id)
}

// Request returns the address of a pull request of a project, by default this one.
func (s Site) Request(project string, number int) string {
	return s.page(project, map[string]string{GitHub: "pull", GitLab: "-/merge_requests", Gitea: "pulls", Bitbucket: "pull-requests"}, strconv.Itoa(number))
}

// Issue returns the address of an issue of a project, by default this one.
func (s Site) Issue(project string, number int) string {
	if s.isBitbucketServer() {
		return "" // it has none
	}
	return s.page(project, map[string]string{GitHub: "issues", GitLab: "-/issues", Gitea: "issues", Bitbucket: "issues"}, strconv.Itoa(number))
}

func (s Site) page(project string, folders map[string]string, name string) string {
	if s.kind == "" {
		return ""
	}
	return s.host + "/" + cmp.Or(project, s.project) + "/" + folders[s.kind] + "/" + name
}

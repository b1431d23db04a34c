// Package transport fetches notes from a remote and publishes them there.
package transport

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/text/secret"
)

// Remote is one repository that notes are exchanged with.
type Remote struct {
	// Name is a remote's name, or a URL.
	Name string
	// Ref is where its notes are kept here.
	Ref string
	// SeenIn lists the refs here whose notes it can be taken to have.
	SeenIn []string
	// Unattended forbids every question, such as for a password.
	Unattended bool

	// url is set if Name has other URLs too, and pushOnly if "git fetch" uses another.
	url      string
	pushOnly bool
	// address is what git is told, and settings define it if it is [standIn].
	address  string
	settings map[string]string
	// tracking is the prefix of the remote's branches here, and empty for a URL.
	tracking string
	reader   *history.Reader
}

// String names the remote in a message, without any credential.
func (r Remote) String() string {
	if r.url != "" {
		return fmt.Sprintf("%q at %q", r.Name, secret.MaskURL(r.url))
	}
	return strconv.Quote(secret.MaskURL(r.Name))
}

// Names lists the configured remotes.
func Names(config gitx.Config) []string {
	var names []string
	for key := range config {
		if name, ok := strings.CutSuffix(key, ".url"); ok && strings.HasPrefix(name, "remote.") {
			names = append(names, strings.TrimPrefix(name, "remote."))
		}
	}
	slices.Sort(names)
	return names
}

// Default returns the remote that "git push" would choose on branch, or "".
func Default(config gitx.Config, branch string) string {
	names := Names(config)
	for _, name := range []string{
		config.Get("branch." + branch + ".pushremote"), config.Get("remote.pushdefault"),
		config.Get("branch." + branch + ".remote"), "origin",
	} {
		if slices.Contains(names, name) {
			return name
		}
	}
	return append(names, "")[0]
}

// ForFetch returns the remote of this name or URL.
func ForFetch(reader *history.Reader, config gitx.Config, name string) Remote {
	r := Remote{Name: name, Ref: fetchedRef(urlName(name)), address: name, reader: reader}
	if slices.Contains(Names(config), name) {
		r.Ref = fetchedRef(name)
		r.tracking = "refs/remotes/" + name + "/"
	}
	r.SeenIn = []string{r.Ref}
	return r
}

func fetchedRef(name string) string { return "refs/notes/remotes/" + name + "/why" }

func urlName(url string) string { return fmt.Sprintf("url-%.6x", sha256.Sum256([]byte(url))) }

// Package refspec works out the fetch refspecs that bring a remote's notes in,
// and those that keep a fetch from harming the local ones.
package refspec

import (
	"maps"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/notes"
)

// Remote is a remote with its fetch refspecs.
type Remote struct {
	Name  string
	Fetch []string
}

// Remotes returns the remotes that have a URL and a fetch refspec, by name.
// With no refspec git fetches the remote's HEAD, and one of ours would end that.
func Remotes(config gitx.Config) []Remote {
	var all []Remote
	for _, key := range slices.Sorted(maps.Keys(config)) {
		rest, isRemote := strings.CutPrefix(key, "remote.")
		name, isFetch := strings.CutSuffix(rest, ".fetch")
		if isRemote && isFetch && config.Get("remote."+name+".url") != "" {
			all = append(all, Remote{name, config[key]})
		}
	}
	return all
}

// Key is where the configuration holds the refspecs.
func (r Remote) Key() string { return "remote." + r.Name + ".fetch" }

const ownPrefix, ownSuffix = "+" + notes.Ref + "*:refs/notes/remotes/", "/why*"

// Notes returns the refspec that fetches the notes. As a pattern it cannot fail
// a fetch from a remote that has none.
func (r Remote) Notes() string { return ownPrefix + r.Name + ownSuffix }

// FetchesNotes reports whether [Remote.Notes] is set.
func (r Remote) FetchesNotes() bool { return slices.Contains(r.Fetch, r.Notes()) }

// Stale returns our refspecs that bear another name, as they do after "git
// remote rename".
func (r Remote) Stale() []string {
	return slices.DeleteFunc(slices.Clone(r.Fetch), func(spec string) bool {
		return spec == r.Notes() || !strings.HasPrefix(spec, ownPrefix) || !strings.HasSuffix(spec, ownSuffix)
	})
}

// Tracking returns the ref here that follows a ref of the remote, or "".
func (r Remote) Tracking(ref string) string {
	for _, spec := range r.Fetch {
		from, to, _ := strings.Cut(strings.TrimPrefix(spec, "+"), ":")
		if middle, ok := match(from, ref); ok && !excludes(r.Fetch, ref) {
			return strings.Replace(to, "*", middle, 1)
		}
	}
	return ""
}

// Danger is a refspec by which a fetch may overwrite or prune the local notes.
type Danger struct {
	Refspec string
	// Guard is the negative refspec that prevents it.
	Guard string
}

// Dangers returns those that no negative refspec holds off.
func (r Remote) Dangers() []Danger {
	var found []Danger
	excluded := slices.Clone(r.Fetch)
	for _, spec := range r.Fetch {
		from, to, _ := strings.Cut(strings.TrimPrefix(spec, "+"), ":")
		if middle, ok := match(to, notes.Ref); ok {
			if source := strings.Replace(from, "*", middle, 1); !excludes(excluded, source) {
				found, excluded = append(found, Danger{spec, "^" + source}), append(excluded, "^"+source)
			}
		}
	}
	return found
}

func excludes(specs []string, ref string) bool {
	return slices.ContainsFunc(specs, func(spec string) bool {
		pattern, negative := strings.CutPrefix(spec, "^")
		_, ok := match(pattern, ref)
		return negative && ok
	})
}

// match returns what the star of pattern stands for in ref.
func match(pattern, ref string) (middle string, ok bool) {
	prefix, suffix, starred := strings.Cut(pattern, "*")
	if !starred {
		return "", pattern == ref
	}
	rest, begins := strings.CutPrefix(ref, prefix)
	middle, ends := strings.CutSuffix(rest, suffix)
	return middle, begins && ends
}

// Package transport fetches notes from a remote and publishes them there.
package transport

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/notes"
)

// Remote is a place that notes are exchanged with.
type Remote struct {
	// Name is a remote's name, or a URL.
	Name string
	// Ref is where its notes are kept here.
	Ref string
	// Unattended forbids every question, such as for a password.
	Unattended bool

	// source is where to read from. tracking is the prefix of the remote's branches here.
	source, tracking string
	named            bool
	reader           *history.Reader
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
	r := Remote{Name: name, source: name, reader: reader, Ref: urlRef(name)}
	if r.named = slices.Contains(Names(config), name); r.named {
		r.Ref, r.tracking = "refs/notes/remotes/"+name+"/why", "refs/remotes/"+name+"/"
	}
	return r
}

// ForPush is [ForFetch] for the repository that a push reaches, which is
// another one if the remote has a URL of its own for pushing.
func ForPush(reader *history.Reader, config gitx.Config, name string) Remote {
	r := ForFetch(reader, config, name)
	if urls := config["remote."+name+".pushurl"]; len(urls) > 0 && urls[0] != config.Get("remote."+name+".url") {
		// The remote's branches here came from the other repository, and say nothing of this one.
		r.source, r.Ref, r.tracking = urls[0], urlRef(urls[0]), ""
	}
	return r
}

func urlRef(url string) string {
	return fmt.Sprintf("refs/notes/remotes/url-%.6x/why", sha256.Sum256([]byte(url)))
}

func (r Remote) run(ctx context.Context, args ...string) ([]byte, error) {
	c := gitx.Command{Args: args}
	if r.Unattended {
		c.Args = append([]string{"-c", "credential.interactive=false"}, args...)
		c.Env = []string{"GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=false", "SSH_ASKPASS=false", "SSH_ASKPASS_REQUIRE=never", "GCM_INTERACTIVE=never"}
	}
	return r.reader.Git.Do(ctx, c)
}

// State is what a remote holds.
type State struct {
	// Notes is the tip of its notes, if it has any.
	Notes string
	tips  []string
}

// Fetch brings the remote's notes to [Remote.Ref], and touches no other ref.
func (r Remote) Fetch(ctx context.Context) (State, error) {
	out, err := r.run(ctx, "ls-remote", "--end-of-options", r.source)
	if err != nil {
		return State{}, fmt.Errorf("cannot reach %q: %w", r.Name, err)
	}
	var state State
	for line := range strings.Lines(string(out)) {
		if id, ref, _ := strings.Cut(strings.TrimSpace(line), "\t"); ref == notes.Ref {
			state.Notes = id
		} else if !strings.HasPrefix(ref, "refs/notes/") {
			state.tips = append(state.tips, id)
		}
	}
	switch have := r.tip(ctx); {
	case have == state.Notes:
	case state.Notes == "":
		_, err = r.run(ctx, "update-ref", "-d", r.Ref)
	default:
		state.Notes, err = r.fetch(ctx, have)
	}
	return state, err
}

// fetch sets every configured refspec aside, as another tool's could overwrite
// the local notes.
func (r Remote) fetch(ctx context.Context, had string) (string, error) {
	_, err := r.run(ctx, "fetch", "--quiet", "--refmap=", "--no-prune", "--no-tags", "--no-filter", "--no-write-fetch-head",
		"--no-recurse-submodules", "--no-auto-gc", "--end-of-options", r.source, "+"+notes.Ref+":"+r.Ref)
	tip := r.tip(ctx)
	if err != nil && tip == had { // else a fetch beside ours won the race
		return "", fmt.Errorf("cannot fetch the notes of %q: %w", r.Name, err)
	}
	return tip, nil
}

func (r Remote) tip(ctx context.Context) string {
	out, _ := r.run(ctx, "rev-parse", "--quiet", "--verify", r.Ref) // it fails if there is no ref yet
	return strings.TrimSpace(string(out))
}

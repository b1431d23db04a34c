package transport

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/notes"
)

// listRefs asks the remote what it holds now.
func (r Remote) listRefs(ctx context.Context) (State, error) {
	out, err := r.run(ctx, "ls-remote", "--end-of-options", r.address)
	if err != nil {
		return State{}, err
	}
	var state State
	for line := range strings.Lines(string(out)) {
		id, ref, _ := strings.Cut(strings.TrimSpace(line), "\t")
		if ref == notes.Ref {
			state.Notes = id
		} else if !strings.HasPrefix(ref, "refs/notes/") {
			state.tips = append(state.tips, id)
		}
	}
	return state, nil
}

// fetchNotes sets every configured refspec aside, as another tool's could
// overwrite the local notes.
func (r Remote) fetchNotes(ctx context.Context) error {
	_, err := r.run(ctx, "fetch", "--quiet", "--refmap=", "--no-prune", "--no-tags", "--no-filter", "--no-write-fetch-head",
		"--no-recurse-submodules", "--no-auto-gc", "--end-of-options", r.address, "+"+notes.Ref+":"+r.Ref)
	return err
}

// pushNotes moves the remote's notes forward to tip.
func (r Remote) pushNotes(ctx context.Context, tip string) error {
	args := []string{"push", "--quiet", "--no-verify", "--no-follow-tags", "--recurse-submodules=no"}
	if r.Unattended {
		args = append(args, "--no-signed") // signing may ask for a passphrase
	}
	if r.tracking != "" {
		args = append([]string{"-c", "remote." + r.Name + ".mirror=false"}, args...)
	}
	_, err := r.run(ctx, append(args, "--end-of-options", r.address, tip+":"+notes.Ref)...)
	return err
}

// run passes settings in the environment, where other users cannot read a password.
func (r Remote) run(ctx context.Context, args ...string) ([]byte, error) {
	var c gitx.Command
	for i, key := range slices.Sorted(maps.Keys(r.settings)) {
		variable := "GIT_WHY_REMOTE_" + strconv.Itoa(i)
		c.Args = append(c.Args, "--config-env=remote."+r.address+"."+key+"="+variable)
		c.Env = append(c.Env, variable+"="+r.settings[key])
	}
	if r.Unattended {
		c.Args = append(c.Args, "-c", "credential.interactive=false")
		c.Env = append(c.Env, "GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=false", "SSH_ASKPASS=false", "SSH_ASKPASS_REQUIRE=never", "GCM_INTERACTIVE=never")
	}
	c.Args = append(c.Args, args...)
	return r.reader.Git.Do(ctx, c)
}

package proc

import (
	"slices"
	"strings"
)

// Push finds the "git push" that runs the hook which we were called from. An
// alias is seen through, as git starts a new process for what it expands to.
func Push() (pid int, dryRun, found bool) {
	pid, args, found := gitAbove("push")
	return pid, dryRunFlag.setIn(args), found
}

// CommitSkipsHooks reports whether the "git commit" above us is known to have
// been given --no-verify.
func CommitSkipsHooks() bool {
	_, args, _ := gitAbove("commit")
	return noVerifyFlag.setIn(args)
}

// CommitMayBeEmpty reports whether the "git commit" above us is known to go ahead with nothing staged.
func CommitMayBeEmpty() bool {
	_, args, _ := gitAbove("commit")
	return slices.Contains(args, "--allow-empty") || slices.Contains(args, "--amend")
}

// CommitCleanup returns the --cleanup mode that the "git commit" above us is
// known to have been given, or "".
func CommitCleanup() (mode string) {
	_, args, _ := gitAbove("commit")
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		name, value, attached := strings.Cut(args[i], "=")
		if !slices.Contains([]string{"--cl", "--cle", "--clea", "--clean", "--cleanu", "--cleanup"}, name) {
			continue
		}
		if !attached && i+1 < len(args) {
			value = args[i+1]
		}
		if slices.Contains([]string{"strip", "whitespace", "verbatim", "scissors", "default"}, value) {
			mode = value
		}
	}
	return mode
}

// flag is a switch of a git command, whose short form is -n.
type flag struct {
	// on and off are its long forms, which git accepts cut down to onShortest
	// and offShortest.
	on, onShortest, off, offShortest string
	// valued and optional are the command's short options that take a value,
	// and valuedLong the long ones. An optional value must be attached.
	valued, optional, valuedLong string
}

var (
	dryRunFlag = flag{
		on: "--dry-run", onShortest: "--dr", off: "--no-dry-run", offShortest: "--no-dr",
		valued: "o", valuedLong: "--push-option --repo --receive-pack --exec",
	}
	noVerifyFlag = flag{
		on: "--no-verify", onShortest: "--no-veri", off: "--verify", offShortest: "--veri",
		valued: "mFCct", optional: "Su", valuedLong: "--message --file --author --trailer",
	}
)

func (f flag) setIn(args []string) (set bool) {
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		switch arg := args[i]; {
		case strings.HasPrefix(f.on, arg) && strings.HasPrefix(arg, f.onShortest):
			set = true
		case strings.HasPrefix(f.off, arg) && strings.HasPrefix(arg, f.offShortest):
			set = false
		case slices.Contains(strings.Fields(f.valuedLong), arg):
			i++
		case strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "--"):
			if at := strings.IndexAny(arg, f.valued+f.optional); at >= 0 {
				if at == len(arg)-1 && strings.Contains(f.valued, arg[at:]) {
					i++
				}
				arg = arg[:at]
			}
			set = set || strings.Contains(arg, "n")
		}
	}
	return set
}

package proc

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Push finds the "git push" that runs the hook which we were called from. An
// alias is seen through, as git starts a new process for what it expands to.
// On Windows it finds nothing.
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

// process is what the system tells of one.
type process struct {
	parent int
	args   []string
	ended  bool
}

// gitAbove returns the nearest ancestor that is the given git command, and the
// arguments after the command's name.
func gitAbove(command string) (pid int, args []string, found bool) {
	const farthest = 32
	pid = os.Getppid()
	for range farthest {
		p, ok := lookUp(pid)
		if !ok {
			break
		}
		if name, args := gitCommand(p.args); name == command {
			return pid, args, true
		}
		pid = p.parent
	}
	return 0, nil, false
}

// gitCommand splits a command line of git at its subcommand.
func gitCommand(argv []string) (name string, args []string) {
	if len(argv) == 0 {
		return "", nil
	}
	program := filepath.Base(argv[0])
	if name, dashed := strings.CutPrefix(program, "git-"); dashed {
		return name, argv[1:]
	}
	valued := []string{"-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env", "--attr-source"}
	for i := 1; program == "git" && i < len(argv); i++ {
		if slices.Contains(valued, argv[i]) {
			i++
		} else if !strings.HasPrefix(argv[i], "-") {
			return argv[i], argv[i+1:]
		}
	}
	return "", nil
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

package proc

import (
	"maps"
	"os"
	"slices"
	"strings"
)

// process is what the system tells of one.
type process struct {
	parent int
	args   []string
	ended  bool //nolint:unused // only Unix has processes that linger
}

// gitAbove returns the given git command, if that is what runs our hook, and the
// arguments after the command's name.
func gitAbove(command string) (pid int, args []string, found bool) {
	if pid, args, found := amongAncestors(command); found {
		return pid, args, true
	}
	return onlyOne(command, gitsHere())
}

func amongAncestors(command string) (pid int, args []string, found bool) {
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

// onlyOne finds the git command among processes, unless there are several. The
// launcher of Git for Windows, whose child has the same arguments, does not count.
func onlyOne(command string, processes map[int]process) (pid int, args []string, found bool) {
	candidates := maps.Clone(processes)
	maps.DeleteFunc(candidates, func(_ int, p process) bool {
		name, _ := gitCommand(p.args)
		return name != command
	})
	for _, p := range slices.Collect(maps.Values(candidates)) {
		delete(candidates, p.parent)
	}
	if len(candidates) != 1 {
		return 0, nil, false
	}
	pid = slices.Collect(maps.Keys(candidates))[0]
	_, args = gitCommand(candidates[pid].args)
	return pid, args, true
}

// gitCommand splits a command line of git at its subcommand.
func gitCommand(argv []string) (name string, args []string) {
	if len(argv) == 0 {
		return "", nil
	}
	program := programName(argv[0])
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

// programName reads a path of any system.
func programName(path string) string {
	name := path[strings.LastIndexAny(path, `/\`)+1:]
	return strings.TrimSuffix(strings.ToLower(name), ".exe")
}

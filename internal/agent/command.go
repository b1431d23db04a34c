package agent

import (
	"path"
	"slices"
	"strings"
)

// readCommand reads one simple command, and returns the shell's folder after it.
// Operands that are not files, such as a count of lines, are listed with those
// that are: only the file system can tell them apart.
func (e *Event) readCommand(args []string, dir string) string {
	if len(args) < 2 {
		return dir
	}
	files := operands(args[1:])
	switch path.Base(args[0]) {
	case "cd", "pushd":
		return resolve(dir, args[len(args)-1])
	case "command", "env", "time", "timeout", "nice", "nohup", "sudo":
		e.readCommand(wrapped(args[1:]), dir)
	case "sh", "bash", "zsh":
		if len(args) > 2 && strings.HasPrefix(args[1], "-") && strings.HasSuffix(args[1], "c") {
			e.readScript(args[2], dir)
		}
	case "git":
		e.readGit(args[1:], dir)
	case "cat", "head", "tail", "nl", "tac", "less", "more", "bat", "diff", "cut":
		e.addReads(appendAll(nil, dir, files), shownLines(args))
	case "tee", "rm", "mv":
		e.Edited = appendAll(e.Edited, dir, files)
	case "cp":
		e.Edited = appendPath(e.Edited, dir, args[len(args)-1])
	case "grep", "egrep", "rg", "awk", "jq":
		e.addReads(appendAll(nil, dir, afterFirst(files)), Lines{})
	case "sed", "perl":
		if slices.ContainsFunc(args, isInPlace) {
			e.Edited = appendAll(e.Edited, dir, afterFirst(files))
		} else {
			e.addReads(appendAll(nil, dir, afterFirst(files)), shownLines(args))
		}
	default:
		return e.readCmdlet(args, dir)
	}
	return dir
}

func (e *Event) readGit(args []string, dir string) {
	for len(args) > 1 && strings.HasPrefix(args[0], "-") {
		if args[0] == "-C" {
			dir = resolve(dir, args[1])
		}
		if args[0] == "-C" || args[0] == "-c" {
			args = args[1:]
		}
		args = args[1:]
	}
	if len(args) == 0 {
		return
	}
	e.Git = append(e.Git, args[0])
	switch args[0] {
	case "rm", "mv":
		e.Edited = appendAll(e.Edited, dir, operands(args[1:]))
	case "show", "diff", "blame":
		for _, operand := range operands(args[1:]) {
			e.addReads(appendPath(nil, dir, operand[strings.IndexByte(operand, ':')+1:]), Lines{})
		}
	}
}

// operands drops the options, and the words that are empty or unknown.
func operands(args []string) []string {
	return slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "" || arg[0] == '-' })
}

// afterFirst drops the pattern or script that comes before a program's files.
func afterFirst(operands []string) []string { return operands[min(1, len(operands)):] }

// wrapped skips the options, numbers and assignments before the command that another runs.
func wrapped(args []string) []string {
	for len(args) > 0 && (strings.IndexAny(args[0], "-0123456789") == 0 || strings.Contains(args[0], "=")) {
		args = args[1:]
	}
	return args
}

// isInPlace recognises -i among the switches that sed and perl usually get with it.
func isInPlace(arg string) bool {
	switches, isOption := strings.CutPrefix(arg, "-")
	return isOption && (strings.HasPrefix(switches, "-in-place") || strings.HasPrefix(strings.TrimLeft(switches, "0Enprz"), "i"))
}

func appendAll(paths []string, dir string, words []string) []string {
	for _, word := range words {
		paths = appendMatches(paths, dir, word)
	}
	return paths
}

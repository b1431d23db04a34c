package cli

import (
	"os"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/text/spelling"
)

// route finds the command in args, and returns it with the arguments left for
// it. A path in the place of a command is short for "explain".
func route(args []string) (command, []string, error) {
	at := commandIndex(args)
	if at == len(args) {
		if i := slices.IndexFunc(args, isVersionFlag); i >= 0 {
			return routeTo("version", slices.Delete(slices.Clone(args), i, i+1))
		}
		return routeTo("help", slices.DeleteFunc(slices.Clone(args), isHelpFlag))
	}
	name := args[at]
	_, known := findCommand(name)
	switch {
	case !known && looksLikePath(name), slices.Contains(args[:at], "--"):
		name = "explain"
	case known:
		args = slices.Delete(slices.Clone(args), at, at+1)
	default:
		return command{}, nil, unknownCommand(name)
	}
	if asksForHelp(args) {
		return routeTo("help", []string{name})
	}
	return routeTo(name, args)
}

func routeTo(name string, args []string) (command, []string, error) {
	if c, ok := findCommand(name); ok {
		return c, args, nil
	}
	return command{}, nil, unknownCommand(name)
}

// commandIndex returns the place of the first word that is not a flag.
func commandIndex(args []string) int {
	for i := 0; i < len(args); i++ {
		switch {
		case args[i] == "--color", args[i] == "--rev":
			i++
		case !strings.HasPrefix(args[i], "-"):
			return i
		}
	}
	return len(args)
}

func isVersionFlag(arg string) bool { return arg == "--version" || arg == "-v" }

func isHelpFlag(arg string) bool { return arg == "--help" || arg == "-h" }

func asksForHelp(args []string) bool {
	if end := slices.Index(args, "--"); end >= 0 {
		args = args[:end]
	}
	return slices.ContainsFunc(args, isHelpFlag)
}

func looksLikePath(word string) bool {
	_, err := os.Lstat(word)
	return err == nil || strings.ContainsAny(word, `./\:*`)
}

func unknownCommand(name string) error {
	var names []string
	for _, c := range commands() {
		names = append(names, c.name)
	}
	if near := spelling.Nearest(name, names); near != "" {
		return usagef("%q is not a command or a file; did you mean %q?", name, near)
	}
	return usagef(`%q is not a command or a file; see "git why help"`, name)
}

package main

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

type scriptCommand = func(ts *testscript.TestScript, negated bool, args []string)

func scriptCommands() map[string]scriptCommand {
	return map[string]scriptCommand{
		"json":    cmdJSON,
		"capture": cmdCapture,
		"covers":  cmdCovers,
		"exits":   cmdExits,
		"replace": cmdReplace,
		"append":  cmdAppend,
		"hook":    cmdHook,
		"await":   cmdAwait,
		"project": cmdProject,
		"decide":  cmdDecide,
		"holds":   cmdHolds,
		"noted":   cmdNoted,
	}
}

func usage(ts *testscript.TestScript, ok bool, synopsis string) {
	if !ok {
		ts.Fatalf("usage: %s", synopsis)
	}
}

func cmdJSON(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, len(args) == 2, "[!] json PATH VALUE")
	if got := jsonAt(ts, args[0]); (got == args[1]) == negated {
		ts.Fatalf("%s is %s", args[0], got)
	}
}

func cmdCapture(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, !negated && (len(args) == 1 || len(args) == 2), "capture NAME [PATH]")
	if len(args) == 2 {
		ts.Setenv(args[0], jsonAt(ts, args[1]))
		return
	}
	ts.Setenv(args[0], strings.TrimSpace(ts.ReadFile("stdout")))
}

func cmdExits(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, !negated && len(args) > 1, "exits STATUS PROGRAM [ARG...]")
	status, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

func cmdReplace(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, !negated && len(args) == 3, "replace FILE OLD NEW")
	text, old := ts.ReadFile(args[0]), unescape(ts, args[1])
	if !strings.Contains(text, old) {
		ts.Fatalf("%s does not hold %q", args[0], old)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, old, unescape(ts, args[2]))), 0o666))
}

func cmdAppend(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, !negated && len(args) > 1, "append FILE LINE...")
	f, err := os.OpenFile(ts.MkAbs(args[0]), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	ts.Check(err)
	_, err = f.WriteString(unescape(ts, strings.Join(args[1:], "\n")) + "\n")
	ts.Check(errors.Join(err, f.Close()))
}

// unescape reads the backslash escapes of a Go string.
func unescape(ts *testscript.TestScript, s string) string {
	s, err := strconv.Unquote(`"` + strings.NewReplacer(`"`, `\"`, "\n", `\n`).Replace(s) + `"`)
	ts.Check(err)
	return s
}

// jsonAt returns the value at a dotted path of the last command's output: a
// string as it is, and anything else as compact JSON.
func jsonAt(ts *testscript.TestScript, path string) string {
	var root any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &root))
	value := descend(ts, root, strings.Split(path, "."))
	if s, ok := value.(string); ok {
		return s
	}
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	ts.Check(encoder.Encode(value))
	return strings.TrimSpace(b.String())
}

func descend(ts *testscript.TestScript, value any, path []string) any {
	if len(path) == 0 {
		return value
	}
	step, rest := path[0], path[1:]
	object, _ := value.(map[string]any)
	if member, ok := object[step]; ok {
		return descend(ts, member, rest)
	}
	list, isList := value.([]any)
	switch i, err := strconv.Atoi(step); {
	case isList && step == "len":
		return len(list)
	case isList && step == "*":
		each := make([]any, len(list))
		for i, item := range list {
			each[i] = descend(ts, item, rest)
		}
		return each
	case err == nil && -len(list) <= i && i < len(list):
		return descend(ts, list[(i+len(list))%len(list)], rest)
	}
	ts.Fatalf("no %q in %v", step, value)
	return nil
}

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// cmdHook calls an agent's hook as the agent would, from the current folder.
func cmdHook(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, !negated && (len(args) == 3 || len(args) == 4), "hook AGENT SESSION EVENT [MEMBERS]")
	members := fmt.Sprintf(`"session_id": %q, "hook_event_name": %q, "cwd": %q`, args[1], args[2], ts.MkAbs("."))
	payload := filepath.Join(ts.Getenv("HOME"), "payload.json")
	ts.Check(os.WriteFile(payload, []byte("{"+strings.Join(append(args[3:], members), ", ")+"}"), 0o600))
	ts.Check(ts.Exec("sh", "-c", `git why hook "$0" <"$1"`, args[0], payload))
}

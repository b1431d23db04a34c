package main

import (
	"encoding/json"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"
)

// cmdCovers compares the last output with a JSON file, and ignores the keys
// that only the output has, since a later release may add some.
func cmdCovers(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, !negated && len(args) == 1, "covers FILE")
	var want, got any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &want))
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &got))
	dropAddedKeys(want, got)
	if diff := cmp.Diff(want, got); diff != "" {
		ts.Fatalf("the output (+) differs from %s (-):\n%s", args[0], diff)
	}
}

func dropAddedKeys(want, got any) {
	switch got := got.(type) {
	case map[string]any:
		known, _ := want.(map[string]any)
		for key, value := range got {
			if _, ok := known[key]; !ok {
				delete(got, key)
			}
			dropAddedKeys(known[key], value)
		}
	case []any:
		known, _ := want.([]any)
		for i := range min(len(known), len(got)) {
			dropAddedKeys(known[i], got[i])
		}
	}
}

package proc

import (
	"slices"
	"strings"
	"testing"
)

func TestSplitCommandLine(t *testing.T) {
	for line, want := range map[string][]string{
		"":                                    nil,
		`"C:\Program Files\git.exe"  push -n`: {`C:\Program Files\git.exe`, "push", "-n"},
		"a\t\"\" \"b\nc\" ":                   {"a", "", "b\nc"},
		`-m"two words"!`:                      {"-mtwo words!"},
		`a\\b "c\\" d\"e \\\"f`:               {`a\\b`, `c\`, `d"e`, `\"f`},
		`"say ""hi""" "open é`:                {`say "hi"`, "open é"},
	} {
		if got := splitCommandLine(line); !slices.Equal(got, want) {
			t.Errorf("%s gave %q, want %q", line, got, want)
		}
	}
}

func TestBatchCommandLine(t *testing.T) {
	got, err := batchCommandLine(`C:\a b\x.cmd`, []string{"a&b", "", `C:\dir\`})
	if want := `cmd.exe /d /s /c ""C:\a b\x.cmd" "a&b" "" "C:\dir\\""`; got != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
	for arg, want := range map[string]string{
		"one\ntwo": "batch file", "one\rtwo": "batch file", `" & echo "`: "batch file", "%PATH%": "batch file", "!PATH!": "batch file",
		strings.Repeat("x", longestBatchLine): "Windows allows 8191",
	} {
		if _, err := batchCommandLine("x.cmd", []string{arg}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gave %v", arg, err)
		}
	}
}

package agent

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestShellCommands(t *testing.T) {
	for script, want := range map[string]string{
		`sed -n '1,80p' a.go`:                           "read a.go:1-80",
		`sed -n '7,$p' a; sed -n /x/p b`:                "read a:7-0, read b",
		`head a; head -n5 b; cat c | head -20`:          "read a:0-10, read b:0-5, read c:0-20",
		`nl -ba "my file.go" | sed -n '10,20p'`:         "read my file.go:10-20",
		`cat my\ file.go app/[id].tsx`:                  "read my file.go, read app/[id].tsx",
		`cd sub && cat a; cat ../b`:                     "read sub/a, read b",
		`(cd sub; cat a); cat b`:                        "read sub/a, read b",
		`rg -n 'x|y' a.go`:                              "read a.go",
		`bash -lc 'tail a'`:                             "read a",
		`timeout 5 env A=1 /bin/cat a`:                  "read a",
		`cat "$file" $(ls) dir/$name`:                   "",
		`echo "cat a"; ls b # cat c`:                    "",
		"cat > a <<'EOF'\ncat b\nEOF\nmake 2>/dev/null": "edited a",
		`sed -i.bak s/x/y/ a; perl -0pi -e s/x/y/ b`:    "edited a, edited b",
		`sort < a | tee -a b; mv c d; cp e f`:           "read a, edited b, edited c, edited d, edited f",
		`git -C sub show HEAD:a`:                        "read sub/a, git show",
		`git add . && git -c x=y commit -m 'cat a'`:     "git add, git commit",
		`cat 'unclosed`:                                 "",
	} {
		if got := describe(script, ""); got != want {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}

func describe(script, dir string) string {
	var e Event
	e.readScript(script, dir)
	return e.describe(dir)
}

func (e *Event) describe(dir string) string {
	var facts []string
	var read []string
	for _, r := range e.Read {
		if r.Lines != (Lines{}) {
			r.Path += fmt.Sprintf(":%d-%d", r.First, r.Last)
		}
		read = append(read, r.Path)
	}
	for i, list := range [][]string{read, e.Edited, e.Git} {
		for _, item := range list {
			facts = append(facts, []string{"read ", "edited ", "git "}[i]+strings.TrimPrefix(filepath.ToSlash(item), filepath.ToSlash(dir)+"/"))
		}
	}
	return strings.Join(facts, ", ")
}

func TestPowerShellCommands(t *testing.T) {
	for script, want := range map[string]string{
		`Get-Content src\a.go; git commit -m "Add a"`: "read src/a.go, git commit",
		`Set-Location sub; Remove-Item a`:             "edited sub/a",
		`Copy-Item a b`:                               "edited b",
		`Write-Host a`:                                "",
	} {
		e := Event{Dir: "/r"}
		e.ReadPowerShell(script, ".")
		if got := e.describe("/r"); got != want {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}

func TestShellPatternsExpand(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a.go", "b.go", "c.txt"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := describe("cat *.go", dir), "read a.go, read b.go"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnyShellCommandNamesOnlyItsWords(t *testing.T) {
	words := rapid.SampledFrom(strings.Fields(`git -C -c cat sed -i env bash cp show ( ) $( " ' \ > < <<E && | ; '' a b 5 x=y`))
	rapid.Check(t, func(t *rapid.T) {
		var e Event
		script := strings.Join(rapid.SliceOfN(words, 0, 8).Draw(t, "words"), " ")
		e.readScript(script, "/r")
		for _, path := range e.Paths() {
			if !strings.HasPrefix(filepath.ToSlash(path), "/r/") {
				t.Fatalf("%q names %q", script, path)
			}
		}
	})
}

package cli

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite docs/commands.md")

const referenceHead = `# Commands

<!-- Generated from the commands by "go test ./internal/ui/cli -run Reference -update". -->
`

func TestReferenceIsCurrent(t *testing.T) {
	path, want := filepath.Join("..", "..", "..", "docs", "commands.md"), referenceHead+describe().Markdown()
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, strings.ReplaceAll(string(got), "\r\n", "\n")); diff != "" {
		t.Errorf("docs/commands.md is out of date; run this test with -update:\n%s", diff)
	}
}

func TestEveryCommandIsDescribed(t *testing.T) {
	for _, c := range commands() {
		page := c.page()
		if page.Description == "" || !strings.Contains(page.Examples, "git why "+c.name) {
			t.Errorf("%s lacks a description or an example", c.name)
		}
		for _, item := range append(page.Arguments, page.Options...) {
			if !strings.HasSuffix(item.Text, ".") {
				t.Errorf("%s %s is not described in a sentence: %q", c.name, item.Term, item.Text)
			}
		}
	}
}

func TestEveryExampleParses(t *testing.T) {
	for _, c := range commands() {
		for line := range strings.Lines(strings.ReplaceAll(c.grammar.Examples(), "\\\n", "")) {
			_, typed, found := strings.Cut(line, "git why ")
			if !found {
				continue
			}
			cmd, args, err := route(shellWords(typed))
			if err == nil {
				_, err = cmd.parse(args, &globalFlags{})
			}
			if err != nil {
				t.Errorf("%q: %v", line, err)
			}
		}
	}
}

// shellWords splits the first simple command of line.
func shellWords(line string) (words []string) {
	var word string
	var quote rune
	for _, r := range line + "\n" {
		switch {
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		case quote != 0 || !strings.ContainsRune(" \n|>)#&", r):
			word += string(r)
		default:
			if word != "" {
				words, word = append(words, word), ""
			}
			if r != ' ' {
				return words
			}
		}
	}
	return words
}

func BenchmarkParse(b *testing.B) {
	for b.Loop() {
		cmd, args, err := route([]string{"note", "text", "--because", "reason"})
		if err == nil {
			_, err = cmd.parse(args, &globalFlags{})
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}

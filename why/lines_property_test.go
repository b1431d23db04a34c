package why_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/why"
)

var histories = flag.Int("histories", 6, "how many random histories each property test plays")

// TestNoHighAnswerIsWrong plays random histories in which the true reason for
// every line is known, and compares what Blame says with it.
func TestNoHighAnswerIsWrong(t *testing.T) {
	for seed := range uint64(*histories) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			git := gittest.New(t)
			repo, err := why.Open(t.Context(), git.Dir, why.Options{})
			if err != nil {
				t.Fatal(err)
			}
			p := newRandomProject(seed)
			for range 6 {
				f := p.addFunction()
				p.save(git)
				git.Commit("Add " + f.name)
				note := why.Note{Text: f.name, Files: []string{f.file.path}, Commit: "HEAD"}
				if _, err := repo.Record(t.Context(), note); err != nil {
					t.Fatal(err)
				}
			}
			for range 10 {
				story := p.change()
				p.save(git)
				git.Commit(story)
			}
			p.change() // stays in the work tree
			p.save(git)
			for _, f := range p.files {
				if len(f.functions) > 0 {
					checkBlame(t, repo, f)
				}
			}
			if t.Failed() {
				t.Log(git.Git("log", "--patch", "--format=== %s", "-11"), git.Git("diff"))
			}
		})
	}
}

func checkBlame(t *testing.T, repo *why.Repo, f *sourceFile) {
	blame, err := repo.Blame(t.Context(), why.Query{Target: f.path})
	if err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{}
	for _, d := range blame.Decisions {
		texts[d.ID] = d.Text
	}
	for i, truth := range f.render() {
		line, said := blame.Lines[i], ""
		if len(line.Decisions) > 0 {
			said = texts[line.Decisions[0]]
		}
		switch {
		case line.Confidence == why.High && truth.text != "" && (said != truth.reason || truth.edited):
			t.Errorf("%s:%d is confidently put down to %q, but is %+v", f.path, i+1, said, truth)
		case truth.unique && !truth.edited && truth.reason != "" && (line.Confidence != why.High || said != truth.reason):
			t.Errorf("%s:%d has lost its decision (%s %q), and is %+v", f.path, i+1, line.Confidence, said, truth)
		}
	}
}

// A sourceLine knows the decision that it was written for, if any.
type sourceLine struct {
	text, reason string
	// unique is set for a call that no other function has.
	unique, edited, wrapped bool
}

type function struct {
	name string
	// family is shared by a function and its copies.
	family string
	lines  []sourceLine
	file   *sourceFile
}

type sourceFile struct {
	path, indent, lineEnd string
	functions             []*function
}

// render returns the lines of the file as a formatter lays them out.
func (f *sourceFile) render() []sourceLine {
	var lines []sourceLine
	for _, fn := range f.functions {
		for _, line := range fn.lines {
			text := line.text
			if line.wrapped {
				text = strings.ReplaceAll(text, ", ", ",\n\t\t")
			}
			for line.text = range strings.SplitSeq(strings.ReplaceAll(text, "\t", f.indent), "\n") {
				lines = append(lines, line)
			}
		}
		lines = append(lines, sourceLine{})
	}
	return lines
}

type randomProject struct {
	*rand.Rand
	files []*sourceFile
	saved map[string]bool
}

func newRandomProject(seed uint64) *randomProject {
	p := &randomProject{Rand: rand.New(rand.NewPCG(seed, 0))}
	for range 2 {
		p.files = append(p.files, &sourceFile{path: p.word() + ".go", indent: "\t", lineEnd: "\n"})
	}
	return p
}

func (p *randomProject) save(git *gittest.Repo) {
	written := map[string]bool{}
	for _, f := range p.files {
		var text strings.Builder
		for _, line := range f.render() {
			text.WriteString(line.text + f.lineEnd)
		}
		git.Write(f.path, text.String())
		written[f.path] = true
		delete(p.saved, f.path)
	}
	for path := range maps.Keys(p.saved) {
		git.Git("rm", "-qf", path)
	}
	p.saved = written
}

func pick[T any](p *randomProject, from []T) T { return from[p.IntN(len(from))] }

func (p *randomProject) word() string {
	word := make([]byte, 7)
	for i := range word {
		word[i] = byte('a' + p.IntN(26))
	}
	return string(word)
}

func (p *randomProject) call(reason string) sourceLine {
	text := fmt.Sprintf("\t%s, err := %s.%s(ctx, %s)", p.word(), p.word(), p.word(), p.word())
	return sourceLine{text: text, reason: reason, unique: true}
}

// newFunction mixes calls of its own with the lines that every function has.
func (p *randomProject) newFunction(decided bool) *function {
	f, reason := &function{name: p.word(), family: p.word()}, ""
	if decided {
		reason = f.name
	}
	add := func(texts ...string) {
		for _, text := range texts {
			f.lines = append(f.lines, sourceLine{text: text, reason: reason})
		}
	}
	add("func " + f.name + "(ctx context.Context) error {")
	if p.IntN(3) == 0 {
		add("\tmu.Lock()", "\tdefer mu.Unlock()")
	}
	for range 2 + p.IntN(4) {
		if f.lines = append(f.lines, p.call(reason)); p.IntN(2) == 0 {
			add("\tif err != nil {", "\t\treturn err", "\t}")
		}
	}
	add("\treturn nil", "}")
	return f
}

func (p *randomProject) place(f *function) {
	f.file = pick(p, p.files)
	f.file.functions = slices.Insert(f.file.functions, p.IntN(len(f.file.functions)+1), f)
}

func (p *randomProject) addFunction() *function {
	f := p.newFunction(true)
	p.place(f)
	return f
}

func (f *function) index() int { return slices.Index(f.file.functions, f) }

func (f *function) remove() {
	f.file.functions = slices.Delete(f.file.functions, f.index(), f.index()+1)
}

// change makes up to three changes, each to another family of functions: to
// copy a function and delete it at once would be to move it.
func (p *randomProject) change() (story string) {
	var all []*function
	for _, f := range p.files {
		all = append(all, f.functions...)
	}
	touched := map[string]bool{}
	for range 1 + p.IntN(3) {
		if f := pick(p, all); !touched[f.family] {
			touched[f.family] = true
			changes := p.changesTo(f)
			name := pick(p, slices.Sorted(maps.Keys(changes)))
			changes[name]()
			story += name + " " + f.name + "; "
		}
	}
	return story
}

func (p *randomProject) changesTo(f *function) map[string]func() {
	at := p.IntN(len(f.lines))
	for !strings.Contains(f.lines[at].text, ":=") {
		at = p.IntN(len(f.lines))
	}
	call := &f.lines[at]
	return map[string]func(){
		"edit a call in": func() {
			call.text, call.edited, call.wrapped = strings.Replace(call.text, ")", ", "+p.word()+")", 1), true, false
		},
		"replace a call in":   func() { *call = p.call("") },
		"add a call to":       func() { f.lines = slices.Insert(f.lines, at, p.call("")) },
		"wrap a call in":      func() { call.wrapped = !call.wrapped },
		"move":                func() { f.remove(); p.place(f) },
		"copy":                func() { p.place(p.copyOf(f)) },
		"add a function near": func() { p.place(p.newFunction(false)) },
		"replace": func() {
			other := p.newFunction(false)
			other.file, f.file.functions[f.index()] = f.file, other
		},
		"rename the file of": func() { f.file.path = p.word() + "/" + p.word() + ".go" },
		"reformat the file of": func() {
			f.file.indent, f.file.lineEnd = pick(p, []string{"\t", "  ", "    "}), pick(p, []string{"\n", "\r\n"})
		},
	}
}

// copyOf returns a look-alike of f under another name, which no decision is about.
func (p *randomProject) copyOf(f *function) *function {
	twin := &function{name: p.word(), family: f.family}
	for _, line := range f.lines {
		twin.lines = append(twin.lines, sourceLine{text: strings.Replace(line.text, f.name, twin.name, 1), wrapped: line.wrapped})
	}
	return twin
}

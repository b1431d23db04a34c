package why_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/why"
)

// A program records a decision about uncommitted code, and asks for it after
// the commit. No set-up and no hook is needed: each call catches up.
func Example() {
	ctx := context.Background()
	dir := project("package pay\n\nconst retries = 3\n")
	defer os.RemoveAll(dir)

	repo, err := why.Open(ctx, dir, why.Options{})
	check(err)
	recorded, err := repo.Record(ctx, why.Note{
		Text:     "Retry three times with a fixed delay",
		Because:  "the gateway already rate-limits",
		Rejected: []decision.Rejection{{Option: "exponential backoff", WhyNot: "pushes p95 past 800 ms"}},
		Files:    []string{"pay.go:retries"},
	})
	check(err)
	fmt.Println(recorded.Where)

	git(dir, "add", "-A")
	git(dir, "commit", "-m", "Retry failed charges")

	answer, err := repo.Explain(ctx, why.Query{Target: "pay.go:3"})
	check(err)
	for _, d := range answer.Decisions {
		fmt.Printf("%s, because %s (%s, %s)\n", d.Text, d.Because, d.Status, answer.Confidence)
	}
	// Output:
	// Pending: it goes with the commit that carries 1 line of pay.go.
	// Retry three times with a fixed delay, because the gateway already rate-limits (active, high)
}

// Records typed into a commit message by hand are read like any other.
func ExampleRepo_Log() {
	ctx := context.Background()
	dir := project("package pay\n")
	defer os.RemoveAll(dir)
	git(dir, "add", "-A")
	git(dir, "commit", "-m", "Start\n\nWhy: Keep amounts in cents\nWhy-Rejected: floats: they round")

	repo, err := why.Open(ctx, dir, why.Options{Warn: func(message string) { log.Print(message) }})
	check(err)
	for d, err := range repo.Log(ctx, why.Filter{Paths: []string{"pay.go"}}) {
		check(err)
		fmt.Println(d.Text, d.Files, "not", d.Rejected[0].Option)
	}
	// Output: Keep amounts in cents [pay.go] not floats
}

// project makes a repository with one uncommitted file.
func project(code string) string {
	dir, err := os.MkdirTemp("", "example-")
	check(err)
	git(dir, "init")
	check(os.WriteFile(filepath.Join(dir, "pay.go"), []byte(code), 0o600))
	return dir
}

func git(dir string, args ...string) {
	check(exec.Command("git", append([]string{"-C", dir}, args...)...).Run())
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

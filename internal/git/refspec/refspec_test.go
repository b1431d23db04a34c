package refspec

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/gitx"
)

func TestDangers(t *testing.T) {
	for specs, want := range map[string]string{
		"+refs/heads/*:refs/remotes/origin/* main":             "",
		"+refs/notes/why*:refs/notes/remotes/origin/why*":      "",
		"+refs/notes/*:refs/notes/origin/*":                    "",
		"refs/notes/*:refs/notes/*":                            "^refs/notes/why",
		"+refs/*:refs/* +refs/notes/why:refs/notes/why":        "^refs/notes/why",
		"refs/shared/*-notes:refs/notes/*":                     "^refs/shared/why-notes",
		"refs/notes/*:refs/notes/* ^refs/notes/why":            "",
		"^refs/notes/w* refs/notes/*:refs/notes/*":             "",
		"refs/notes/*:refs/notes/* ^refs/notes/why-not":        "^refs/notes/why",
		"refs/notes/*:refs/notes/* refs/else/*:refs/notes/wh*": "^refs/notes/why ^refs/else/y",
	} {
		var guards []string
		for _, danger := range (Remote{Fetch: strings.Fields(specs)}).Dangers() {
			guards = append(guards, danger.Guard)
		}
		if got := strings.Join(guards, " "); got != want {
			t.Errorf("%s: got %q, want %q", specs, got, want)
		}
	}
}

func TestRemotesNeedAURLAndARefspec(t *testing.T) {
	got := Remotes(gitx.Config{
		"remote.My.fork.url": {"a"}, "remote.My.fork.fetch": {"b"}, "remote.origin.fetch": {"c"}, "remote.bare.url": {"d"},
	})
	if diff := cmp.Diff([]Remote{{"My.fork", []string{"b"}}}, got); diff != "" {
		t.Error(diff)
	}
}

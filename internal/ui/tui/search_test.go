package tui

import (
	"fmt"
	"testing"

	"github.com/gitwhy/git-why/internal/git/gittest"
)

// stores has ids that begin alike, as another tool's do. The oldest decision has SQLite in its title.
func stores(t *testing.T) *gittest.Repo {
	repo := gittest.New(t)
	for i, message := range []string{
		"Index in SQLite\n\nLimit: one writer\nRecord-Id: r-storeindex",
		"Cache on disk\n\nLimit: no SQLite on the write path\nRecord-Id: r-storecachefirst",
		"Cache in memory\n\nLimit: the path to write is slow\nRecord-Id: r-storecachesecondattempt",
		"Name the folder\n\nLimit: short\nRecord-Id: r-storename",
	} {
		t.Setenv("GIT_AUTHOR_DATE", fmt.Sprintf("2026-03-0%dT12:00:00Z", i+1))
		repo.Write([]string{"a.go", "a.go", "a.go", "sqlite.go"}[i], message)
		repo.Commit(message)
	}
	return repo
}

func TestSearchRanksAsTheCommandDoes(t *testing.T) {
	u := browse(t, stores(t), "")
	u.types("/SQLite").sees("1 of 3", "Decision Index in SQLite", "Index in SQLite r-storecachef… 2026-03-02", "Cache on disk r-storename")
	u.types("\x1b/write path").sees("1 of 2")
	u.types("\x1b/\"write path\"").sees("1 of 1", "Cache on disk", "!nearest")
	u.types("\x1b/#r-storename").sees("1 of 1", "Decision Name the folder")
	u.types("\x1b/writer kafka").sees("the nearest 1 of 1", "Index in SQLite")
}

func TestIDsDiffer(t *testing.T) {
	browse(t, stores(t), "").sees("r-storecaches… 2026-03-03", "r-storecachef… 2026-03-02", "r-storeindex 2026-03-01")
	browse(t, shop(t), "").sees("retry00000 2026-03-05")
	browse(t, shop(t), "src/pay.py:1").types("\r").sees("Other decisions about this file", "(retry00000)")
}

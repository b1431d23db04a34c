package history

import (
	"context"
	"strings"
	"time"

	"github.com/gitwhy/git-why/gitx"
)

// Identity is the user as git would name the author of a commit made now.
type Identity struct {
	Name, Email string
	Now         time.Time
}

// Whoami asks git, so that GIT_AUTHOR_NAME and GIT_AUTHOR_DATE count. Where
// git has no identity, the name and the address are empty.
func Whoami(ctx context.Context, git *gitx.Repo) Identity {
	out, _ := git.Run(ctx, "var", "GIT_AUTHOR_IDENT") // its failure is the missing identity
	if !strings.Contains(string(out), "> ") {
		return Identity{Now: time.Now().UTC().Truncate(time.Second)}
	}
	return parseIdentity(string(out))
}

func parseIdentity(text string) Identity {
	name, rest, _ := strings.Cut(text, " <")
	email, rest, _ := strings.Cut(rest, "> ")
	seconds, _, _ := strings.Cut(rest, " ")
	return Identity{Name: name, Email: email, Now: parseTime(seconds)}
}

// Wrote reports whether c is the user's own commit.
func (i Identity) Wrote(c Commit) bool { return strings.EqualFold(i.Email, c.Email) }

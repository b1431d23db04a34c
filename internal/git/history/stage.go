package history

import (
	"bytes"
	"context"
	"strings"

	"github.com/gitwhy/git-why/gitx"
)

// In a hook, these work on the index of the commit being made. Paths lead from the root.

// StagedID returns the blob that the index has at path, or "".
func StagedID(ctx context.Context, git *gitx.Repo, path string) (string, error) {
	return ReadRef(ctx, git, ":0:"+path)
}

// WriteBlob stores data as it is.
func WriteBlob(ctx context.Context, git *gitx.Repo, data []byte) (string, error) {
	out, err := git.Do(ctx, gitx.Command{Args: []string{"hash-object", "-w", "--stdin"}, Stdin: bytes.NewReader(data)})
	return strings.TrimSpace(string(out)), err
}

// Stage gives path this blob in the index or, if that is empty, removes it there.
func Stage(ctx context.Context, git *gitx.Repo, path, blob string) error {
	args := []string{"update-index", "--add", "--cacheinfo", "100644", blob, path}
	if blob == "" {
		args = []string{"update-index", "--force-remove", "--", path}
	}
	_, err := git.Run(ctx, args...)
	return err
}

// WorkTreeID returns the blob that "git add" would make of the file at path.
func WorkTreeID(ctx context.Context, git *gitx.Repo, path string) (string, error) {
	out, err := git.Run(ctx, "hash-object", "--", path)
	return strings.TrimSpace(string(out)), err
}

// CheckOut overwrites the file at path with what the index has.
func CheckOut(ctx context.Context, git *gitx.Repo, path string) error {
	_, err := git.Run(ctx, "checkout-index", "--force", "--index", "--", path)
	return err
}

package history

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/gitx"
)

// Between returns what differs between two commits. An empty from is the empty
// tree. An empty to is the work tree, with the files that are neither tracked
// nor ignored; a file that differs from the index then has no New id.
func (r *Reader) Between(ctx context.Context, from, to string) (changes []Change, err error) {
	if from, err = r.orEmptyTree(ctx, from); err != nil {
		return nil, err
	}
	args := slices.Concat([]string{"diff-tree"}, r.rawOptions(), []string{from, to, "--"})
	if to == "" {
		args = slices.Concat([]string{"diff-index"}, r.rawOptions(), []string{from, "--"})
	}
	listed := map[string]bool{}
	err = r.readRaw(ctx, gitx.Command{Args: args}, func(_ string, c Change) { changes, listed[c.Path] = append(changes, c), true })
	if err != nil || to != "" {
		return changes, err
	}
	out, err := r.Git.Run(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	for path := range strings.SplitSeq(string(out), "\x00") {
		if path != "" && !listed[path] {
			changes = append(changes, Change{Path: path, OldPath: path})
		}
	}
	return changes, err
}

// orEmptyTree returns commit or, if that is "", the id of the empty tree.
func (r *Reader) orEmptyTree(ctx context.Context, commit string) (string, error) {
	if commit != "" {
		return commit, nil
	}
	out, err := r.Git.Run(ctx, "hash-object", "-t", "tree", "--stdin")
	return strings.TrimSpace(string(out)), err
}

// MergeBase returns the newest commit that tip shares with any of others, or
// "" if they share none.
func (r *Reader) MergeBase(ctx context.Context, tip string, others ...string) (string, error) {
	out, err := r.Git.Run(ctx, append([]string{"merge-base", tip}, others...)...)
	if gitx.ExitCode(err) == 1 {
		err = nil
	}
	return strings.TrimSpace(string(out)), err
}

// Version is a file as one commit left it.
type Version struct{ Commit, Blob string }

// Versions returns the versions of each of paths up to head, oldest first and
// through renames among files of the same extension. Merges are passed over.
func (r *Reader) Versions(ctx context.Context, head string, paths []string) (map[string][]Version, error) {
	args := slices.Concat([]string{"-c", "log.follow=false", "log", "--format=%H", "--no-show-signature", "--no-notes",
		"--no-color", "--no-merges", "--no-relative", "--root", "--topo-order"}, r.rawOptions(), []string{head, "--"})
	today := map[string]string{} // by the name at the time
	for _, path := range paths {
		today[path] = path
		if pattern := "*" + path[max(0, strings.LastIndexByte(path, '.')):]; !slices.Contains(args, pattern) {
			args = append(args, pattern)
		}
	}
	versions := map[string][]Version{}
	err := r.readRaw(ctx, gitx.Command{Args: args, Env: []string{"GIT_LITERAL_PATHSPECS=0"}}, func(commit string, c Change) {
		if path, wanted := today[c.Path]; wanted && c.New != "" {
			versions[path] = append(versions[path], Version{commit, c.New})
			delete(today, c.Path)
			today[c.OldPath] = path
		}
	})
	for _, list := range versions {
		slices.Reverse(list)
	}
	return versions, err
}

// Generated returns those of paths that .gitattributes marks as binary,
// generated or vendored.
func (r *Reader) Generated(ctx context.Context, paths []string) (map[string]bool, error) {
	args := []string{"check-attr", "--stdin", "-z", "diff", "linguist-generated", "linguist-vendored"}
	out, err := r.Git.Do(ctx, gitx.Command{Args: args, Stdin: strings.NewReader(strings.Join(paths, "\x00"))})
	generated := map[string]bool{}
	for fields := strings.Split(string(out), "\x00"); len(fields) > 3; fields = fields[3:] {
		path, attribute, value := fields[0], fields[1], fields[2]
		if attribute == "diff" && value == "unset" || attribute != "diff" && (value == "set" || value == "true") {
			generated[path] = true
		}
	}
	return generated, err
}

// Written counts the lines of text that each of commits added.
func (r *Reader) Written(ctx context.Context, commits []string) (map[string]int, error) {
	args := []string{"diff-tree", "--stdin", "--root", "--diff-merges=first-parent", "-r", "-M", "--numstat"}
	out, err := r.Git.Do(ctx, gitx.Command{Args: args, Stdin: lines(commits)})
	written, commit := map[string]int{}, ""
	for line := range strings.Lines(string(out)) {
		if added, _, isFile := strings.Cut(strings.TrimSpace(line), "\t"); isFile {
			n, _ := strconv.Atoi(added) // a binary file has a dash
			written[commit] += n
		} else if added != "" {
			commit = added
		}
	}
	return written, err
}

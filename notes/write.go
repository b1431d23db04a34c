package notes

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gitwhy/git-why/gitx"
)

const (
	// Ref holds the notes.
	Ref = "refs/notes/why"
	// BackupRef moves with Ref. It lies outside refs/notes, where no refspec
	// for notes can overwrite or prune it.
	BackupRef = "refs/why/backup"
)

// Add merges additions, which map commits to notes, into the notes of tip. It
// returns a new tip, or tip itself if that adds nothing. It moves no ref.
func (s *Store) Add(ctx context.Context, tip string, additions map[string]string, otherParents ...string) (string, error) {
	commits := slices.Sorted(maps.Keys(additions))
	existing, err := s.Read(commits, tip)
	if err != nil {
		return "", err
	}
	notes := map[string]string{}
	for _, commit := range commits {
		if note := Merge(existing[commit], additions[commit]); note != Merge(existing[commit]) {
			notes[commit] = note
		}
	}
	if len(notes) == 0 {
		return tip, nil
	}
	next, err := s.commit(ctx, tip, otherParents, notes)
	if err != nil {
		return "", fmt.Errorf("write the notes: %w", err)
	}
	return next, nil
}

// commit stores a child of tip that has these notes, by commit.
func (s *Store) commit(ctx context.Context, tip string, otherParents []string, notes map[string]string) (string, error) {
	commits := slices.Sorted(maps.Keys(notes))
	p, blobs := newPack(commits[0]), map[string]string{}
	for _, commit := range commits {
		spellings, err := s.find(root(tip), "", commit)
		if err != nil {
			return "", err
		}
		for path := range spellings {
			blobs[path] = ""
		}
		blobs[commit[:2]+"/"+commit[2:]] = p.addBlob([]byte(notes[commit]))
	}
	tree, err := s.editTree(p, root(tip), blobs)
	if err != nil {
		return "", err
	}
	parents, err := s.parents(tip, otherParents)
	if err != nil {
		return "", err
	}
	id := p.addCommit(fmt.Appendf(nil, "tree %s\n%sauthor %s\ncommitter %[3]s\n\nNotes added by 'git why'\n", tree, parents, s.committer(ctx)))
	return id, p.store(ctx, s.git)
}

// parents returns the lines of a commit that name them. Each must be a commit.
func (s *Store) parents(tip string, others []string) (string, error) {
	var lines strings.Builder
	for _, name := range append([]string{tip}, others...) {
		if name == "" {
			continue
		}
		commit, err := s.objects.Read(name+"^{commit}", 0)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&lines, "parent %s\n", commit.ID)
	}
	return lines.String(), nil
}

func (s *Store) committer(ctx context.Context) string {
	if who := s.plainCommitter(ctx); who != "" {
		now := time.Now()
		return fmt.Sprintf("%s %d %s", who, now.Unix(), now.Format("-0700"))
	}
	if out, err := s.git.Run(ctx, "var", "GIT_COMMITTER_IDENT"); err == nil {
		return strings.TrimSpace(string(out))
	}
	return fmt.Sprintf("git-why <> %d +0000", time.Now().Unix())
}

// plainCommitter saves a process where the settings leave git no choice. Otherwise it returns "".
func (s *Store) plainCommitter(ctx context.Context) string {
	config, err := s.git.Config(ctx)
	name := cmp.Or(os.Getenv("GIT_COMMITTER_NAME"), config.Get("committer.name"), config.Get("user.name"))
	email := cmp.Or(os.Getenv("GIT_COMMITTER_EMAIL"), config.Get("committer.email"), config.Get("user.email"))
	if err != nil || name == "" || email == "" || strings.ContainsAny(name+email, "<>\n") || os.Getenv("GIT_COMMITTER_DATE") != "" {
		return ""
	}
	return name + " <" + email + ">"
}

// Update moves [Ref] and [BackupRef] from tip, where the caller last saw the
// former, to what change makes of it, and returns that. If another writer came
// first, it calls change again with the newer tip.
func (s *Store) Update(ctx context.Context, tip string, change func(tip string) (string, error)) (string, error) {
	const maxTries, maxLocked = 100, 2
	for tries, locked := 1, 0; ; tries++ {
		updateRefs := s.startUpdateRef(ctx)
		next, err := change(tip)
		if err != nil || next == tip {
			_ = updateRefs("") // with nothing to do, its failure changes nothing
			return tip, err
		}
		if err = updateRefs(swap(tip, next)); err == nil {
			return next, nil
		}
		out, _ := s.git.Run(ctx, "rev-parse", "--quiet", "--verify", Ref) // it fails if there is no ref yet
		now := strings.TrimSpace(string(out))
		if now == tip {
			locked++
		}
		tip = now
		if tries == maxTries || locked == maxLocked || ctx.Err() != nil {
			return tip, fmt.Errorf("update %s: %w", Ref, err)
		}
		time.Sleep(rand.N(time.Duration(tries) * 2 * time.Millisecond))
	}
}

// swap returns the transaction that moves both refs, if [Ref] is still at old.
func swap(old, next string) string {
	if old == "" {
		old = strings.Repeat("0", len(next))
	}
	return fmt.Sprintf("start\nupdate %s %s %s\nupdate %s %s\ncommit\n", Ref, next, old, BackupRef, next)
}

// startUpdateRef lets git start up while the notes are being written. The
// function that it returns gives git its commands, and must be called once.
func (s *Store) startUpdateRef(ctx context.Context) func(commands string) error {
	stdin, input := io.Pipe()
	done := make(chan error, 1)
	go func() {
		_, err := s.git.Do(ctx, gitx.Command{Args: []string{"update-ref", "-m", "git why", "--stdin"}, Stdin: stdin})
		_ = stdin.Close() // so that a write does not wait for a git that has gone
		done <- err
	}()
	return func(commands string) error {
		_, unsent := io.WriteString(input, commands)
		_ = input.Close() // closing a pipe cannot fail
		return cmp.Or(<-done, unsent)
	}
}

package explain

import (
	"context"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/trace"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/trailer"
)

// addCommits fills in the newest commit that blame names, and the history if asked.
func addCommits(ctx context.Context, s *snapshot.Snapshot, about subject, e *Explanation, covered []coveredLine) error {
	var blamed []string
	for _, line := range covered {
		blamed = lists.AddOnce(blamed, line.Blamed)
	}
	ids := []string{slices.MaxFunc(blamed, s.Index.CompareAge)}
	if about.history {
		for _, step := range covered[0].Steps {
			ids = append(ids, step.Commit)
		}
	}
	commits, err := s.Reader.Lookup(ctx, ids...)
	e.Commit = presentCommit(commits[ids[0]])
	if about.history {
		e.History = presentHistory(s, covered[0], commits)
	}
	return err
}

func presentHistory(s *snapshot.Snapshot, line coveredLine, commits map[string]history.Commit) []Step {
	steps := make([]Step, len(line.Steps))
	for i, step := range line.Steps {
		c := commits[step.Commit]
		steps[i] = Step{
			Commit: step.Commit, Subject: c.Subject(), Author: c.Author, Date: c.Authored,
			Path: step.Path, Line: step.Line, Text: step.Text, Change: string(step.Change), Decisions: []string{},
		}
	}
	for _, h := range line.hits {
		at := stepOf(s, line.Steps, h.Commit)
		steps[at].Decisions = append(steps[at].Decisions, h.Entry.ID)
	}
	return steps
}

// stepOf returns the step at which the line was as a decision of commit knew it.
func stepOf(s *snapshot.Snapshot, steps []trace.Step, commit string) int {
	if commit == "" {
		return 0
	}
	if at := slices.IndexFunc(steps, func(step trace.Step) bool { return step.Commit == commit }); at >= 0 {
		return at
	}
	if at := slices.IndexFunc(steps, func(step trace.Step) bool { return step.Commit != "" && s.Index.CompareAge(step.Commit, commit) < 0 }); at >= 0 {
		return at
	}
	return len(steps) - 1
}

func presentCommit(c history.Commit) *Commit {
	if c.ID == "" {
		return nil
	}
	return &Commit{ID: c.ID, Subject: c.Subject(), Body: withoutRecords(c.Body()), Author: c.Author, Date: c.Authored}
}

// withoutRecords takes the lines of the records out of a message's body.
func withoutRecords(body string) string {
	records := trailer.ParseMessage("subject\n\n" + body).Records
	if len(records) == 0 {
		return body
	}
	isKnown := func(r decision.Record) bool {
		return slices.ContainsFunc(records, func(known decision.Record) bool { return known.Text == r.Text })
	}
	var kept []string
	for paragraph := range strings.SplitSeq(strings.ReplaceAll(body, "\r\n", "\n"), "\n\n") {
		parts := []string{paragraph}
		if parsed := trailer.ParseNote(paragraph); slices.ContainsFunc(parsed.Records, isKnown) {
			parts = parsed.Rest
		}
		for _, part := range parts {
			kept = append(kept, strings.TrimRight(part, "\n"))
		}
	}
	return strings.Join(kept, "\n\n")
}

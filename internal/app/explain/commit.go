package explain

import (
	"context"
	"slices"

	"github.com/gitwhy/git-why/internal/app/snapshot"
	"github.com/gitwhy/git-why/internal/app/story"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/trace"
	"github.com/gitwhy/git-why/internal/record/message"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// addCommits fills in the newest commit that blame names, and the history if asked.
func addCommits(ctx context.Context, s *snapshot.Snapshot, about subject, e *Explanation, covered []coveredLine) (err error) {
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
	commits := map[string]history.Commit{}
	for _, id := range ids {
		if id == "" {
			continue
		}
		if commits[id], err = s.Reader.Read(ctx, id); err != nil {
			return err
		}
	}
	e.Commit = presentCommit(commits[ids[0]])
	if about.history {
		e.History = presentHistory(s, covered[0], commits)
	}
	return nil
}

// addStory says what history knows of the lines.
func addStory(ctx context.Context, s *snapshot.Snapshot, about subject, e *Explanation) (err error) {
	trails, err := about.trails()
	if err != nil || about.skipCommits {
		return err
	}
	teller := story.NewTeller(s, about.tracer)
	switch len(about.lines) {
	case 0:
		e.Story, err = teller.OfPath(ctx, about.Path)
	case 1:
		e.Story, err = teller.OfLine(ctx, trails[0].Steps)
	default:
		e.Story, err = teller.OfLines(ctx, &compare.File{Path: about.Path, Lines: about.text}, about.lines, trails)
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
	return &Commit{ID: c.ID, Subject: c.Subject(), Body: message.WithoutRecords(c.Body()), Author: c.Author, Date: c.Authored}
}

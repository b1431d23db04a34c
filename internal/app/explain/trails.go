package explain

import (
	"context"
	"slices"
	"sync"

	"github.com/gitwhy/git-why/internal/app/session"
	"github.com/gitwhy/git-why/internal/lines/source"
	"github.com/gitwhy/git-why/internal/lines/trace"
	"github.com/gitwhy/git-why/internal/sys/lists"
)

// selected returns the numbers of the lines that the target selects.
func (about subject) selected() ([]int, error) {
	if about.Selector == "" {
		return lists.Range(1, len(about.text)), nil
	}
	from, to, err := about.Lines(about.text)
	if err != nil {
		return nil, err
	}
	return lists.Range(from, to), nil
}

// toExplain leaves out the blank lines, unless there are no others. A whole file
// is explained without its lines.
func toExplain(about subject) ([]int, error) {
	if about.Selector == "" {
		return nil, nil
	}
	lines, err := about.selected()
	if filled := slices.DeleteFunc(slices.Clone(lines), func(n int) bool { return source.IsBlank(about.text[n-1]) }); len(filled) > 0 {
		return filled, nil
	}
	return lines, err
}

// startTrace follows the lines of about back while the index is opened, which
// in a new clone takes as long. Stop must be called before the session ends.
func startTrace(ctx context.Context, s *session.Session, about *subject, commit string) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	request := trace.Request{
		Commit: commit, Path: about.Path, Content: about.content, Lines: about.lines,
		BlameOnly: about.skipCommits && !about.history, Thorough: about.history,
	}
	tracer := s.NewTracer()
	trails := sync.OnceValues(func() ([]trace.Trail, error) { return tracer.Trace(ctx, request) })
	about.tracer, about.trails = tracer, trails
	var tracing sync.WaitGroup
	tracing.Go(func() { _, _ = trails() }) // whoever asks for the trails gets the error
	return func() {
		cancel()
		tracing.Wait()
	}
}

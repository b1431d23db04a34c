package session

import (
	"context"

	"github.com/gitwhy/git-why/internal/lines/compare"
	"github.com/gitwhy/git-why/internal/lines/trace"
)

// NewTracer returns a tracer of lines that keeps its trails in the cache. It
// shares nothing with the session that another goroutine could not use.
func (s *Session) NewTracer() *trace.Tracer {
	options := trace.Options{CacheDir: s.Private("cache"), Config: s.Config, Replacements: map[string]string{}, Progress: s.Progress}
	for _, name := range s.Refs.Under("refs/replace/") {
		options.Replacements[name] = s.Refs.IDs[name]
	}
	return trace.New(compare.NewReader(s.Reader.Fork()), options)
}

// SpeedUp starts the job that makes later traces quicker, if those of tracer have
// shown that to be worth while.
func (s *Session) SpeedUp(ctx context.Context, tracer *trace.Tracer) {
	if s.Options.Executable != "" && tracer.WantsFilters(ctx) {
		s.StartJob(JobFilters)
	}
}

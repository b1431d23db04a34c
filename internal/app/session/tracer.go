package session

import (
	"github.com/gitwhy/git-why/internal/lines/trace"
)

// NewTracer returns a tracer of lines that keeps its trails in the cache.
func (s *Session) NewTracer() *trace.Tracer {
	options := trace.Options{CacheDir: s.Private("cache"), Config: s.Config, Replacements: map[string]string{}}
	for _, name := range s.Refs.Under("refs/replace/") {
		options.Replacements[name] = s.Refs.IDs[name]
	}
	return trace.New(s.Reader.Files, options)
}

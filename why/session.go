package why

import (
	"context"
	"fmt"
	"path/filepath"
	"time"

	"github.com/gitwhy/git-why/gitx"
	"github.com/gitwhy/git-why/internal/app/settings"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/trace"
	"github.com/gitwhy/git-why/internal/record/index"
	"github.com/gitwhy/git-why/internal/record/pending"
	"github.com/gitwhy/git-why/notes"
)

// session is the repository as one call of the SDK sees it.
type session struct {
	*Repo
	config   gitx.Config
	settings settings.Settings
	refs     history.Refs
	now      time.Time
	reader   *history.Reader
	notes    *notes.Store
	queue    pending.Queue

	// ix and queued are set while [session.ask] runs its question.
	ix     *index.Index
	queued []pending.Item
	// past is set when refs.Head is a revision that the user asked about.
	past bool
	// dropped is the id of a decision that this call has discarded.
	dropped string

	lineage       *trace.Tracer // made on first use
	judged        *fates        // likewise
	misconfigured []error
	warned        map[string]bool
}

// begin reads the configuration and the refs. Call end afterwards.
func (r *Repo) begin(ctx context.Context) (*session, error) {
	s := &session{Repo: r, now: time.Now(), queue: pending.NewQueue(r.git), warned: map[string]bool{}}
	var err error
	if s.config, err = r.git.Config(ctx); err != nil {
		return nil, err
	}
	if s.refs, err = history.ReadRefs(ctx, r.git); err != nil {
		return nil, err
	}
	s.settings, s.misconfigured = settings.Load(r.git.Root, s.config)
	s.reader = history.NewReader(ctx, r.git)
	s.reader.Partial = history.IsPartial(s.config)
	s.notes = notes.NewStore(r.git, s.reader.Objects)
	return s, nil
}

func (s *session) end() { s.reader.Close() }

// in runs work in a session of its own.
func in[T any](ctx context.Context, r *Repo, work func(*session) (T, error)) (result T, err error) {
	s, err := r.begin(ctx)
	if err != nil {
		return result, err
	}
	defer s.end()
	return work(s)
}

// warnf passes a warning on, once.
func (s *session) warnf(format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if s.options.Warn != nil && !s.warned[message] {
		s.warned[message] = true
		s.options.Warn(message)
	}
}

// private returns the path of a file that all work trees of the clone share.
func (r *Repo) private(names ...string) string {
	return filepath.Join(append([]string{r.git.CommonDir, "why"}, names...)...)
}

// inTree returns the absolute form of a path from the root.
func (r *Repo) inTree(path string) string {
	return filepath.Join(r.git.Root, filepath.FromSlash(path))
}

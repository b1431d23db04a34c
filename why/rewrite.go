package why

import (
	"bufio"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
	"github.com/gitwhy/git-why/internal/lines/anchor"
	"github.com/gitwhy/git-why/notes"
	"github.com/gitwhy/git-why/trailer"
)

// afterRewrite carries the records of amended or rebased commits to the new
// ones. The old notes stay, as other branches and clones may still need them.
func (r *Repo) afterRewrite(ctx context.Context, amend bool, stdin io.Reader) error {
	var rewrites []anchor.Rewrite
	for lines := bufio.NewScanner(stdin); lines.Scan(); {
		if words := strings.Fields(lines.Text()); len(words) >= 2 && len(words[0]) >= 40 && words[0] != words[1] {
			rewrites = append(rewrites, anchor.Rewrite{Old: words[0], New: words[1], Sure: amend})
		}
	}
	return r.afterChange(ctx, func(s *session, ctx context.Context, _ map[string]string) error {
		if err := s.undoCopies(ctx, rewrites); err != nil {
			return err
		}
		carried, err := s.carry(ctx, rewrites)
		if err == nil && len(carried) > 0 {
			err = s.queueNotes(ctx, carried)
		}
		if err != nil || amend && s.rebasing() {
			return err
		}
		return s.mend(ctx, true)
	})
}

// queueNotes writes notes now or, failing that, leaves them for the next writer.
func (s *session) queueNotes(ctx context.Context, additions map[string]string) error {
	err := s.writeNotes(ctx, additions)
	if err == nil {
		return nil
	}
	for commit, note := range additions {
		for _, record := range trailer.ParseNote(note).Records {
			it := s.newItem(record)
			it.Commit = commit
			_ = s.queue.Put(it) // the old note still has it, and the first error is the one to report
		}
	}
	return err
}

// carry returns the notes that the new commits inherit.
func (s *session) carry(ctx context.Context, rewrites []anchor.Rewrite) (map[string]string, error) {
	var olds, news []string
	sources := map[string]int{}
	for _, w := range rewrites {
		olds, news = append(olds, w.Old), append(news, w.New)
		sources[w.New]++
	}
	commits, err := s.reader.Lookup(ctx, slices.Concat(olds, news)...)
	if err != nil {
		return nil, err
	}
	texts, err := s.notes.Read(slices.Concat(olds, news), append(s.fetchedTips(), s.refs.IDs[notes.Ref])...)
	if err != nil {
		return nil, err
	}
	records := map[string][]decision.Record{}
	var involved []string
	for _, w := range rewrites {
		if records[w.Old] = recordsOf(commits[w.Old], texts[w.Old]); len(records[w.Old]) > 0 {
			involved = append(involved, w.New)
		}
	}
	if err := s.reader.LoadChanges(ctx, involved); err != nil {
		return nil, err
	}
	s.completeVague(ctx, records)
	carried := map[string]string{}
	for _, w := range rewrites {
		w.Joined = sources[w.New] > 1
		if rest := trailer.ParseNote(texts[w.Old]).Rest; len(rest) > 0 && s.gitCopiesNotes() {
			carried[w.New] += strings.Join(rest, "\n") + "\n"
		}
		for _, record := range records[w.Old] {
			record.ID = idAfter(record.ID, commits[w.Old], commits[w.New], texts[w.New])
			if err := s.carryRecord(ctx, carried, w, record, commits); err != nil {
				return nil, err
			}
		}
	}
	return carried, nil
}

// completeVague finds the lines of records whose trailers went through an
// earlier rewrite that ran no hook, and so left their notes behind.
func (s *session) completeVague(ctx context.Context, records map[string][]decision.Record) {
	var vague []*decision.Record
	for _, all := range records {
		for i, r := range all {
			if anchor.IsVague(r.Anchors) {
				vague = append(vague, &all[i])
			}
		}
	}
	if len(vague) == 0 {
		return
	}
	_ = s.ask(ctx, need{hurried: true, stored: true}, func() error { // else they go on as they are
		for _, r := range vague {
			*r = s.ix.Entry(r.ID).Complete(*r)
		}
		return nil
	})
}

func (s *session) carryRecord(ctx context.Context, carried map[string]string, w anchor.Rewrite, r decision.Record, commits map[string]history.Commit) error {
	old, heir := commits[w.Old], commits[w.New]
	kept := trailer.ParseMessage(heir.Message).Records
	isKept := slices.ContainsFunc(kept, func(k decision.Record) bool { return k.ID == r.ID || k.ID == "" && k.Text == r.Text })
	typedByHand := r.ID == decision.DeriveID(r.Text, old.Authored)
	if heir.ID == "" || !isKept && typedByHand && w.Sure && wasReworded(old, kept) {
		return nil
	}
	w.Sure = w.Sure || isKept || heir.IsTwin(old)
	if r.Raw == "" && s.config.Get("i18n.commitencoding") == "" { // another encoding may have garbled the trailers
		r.Body = corrected(r, trailer.ParseMessage(old.Message).Records, kept)
	}
	r, ok, err := w.Carry(ctx, s.reader, r)
	if ok {
		addNote(carried, w.New, r)
	}
	return err
}

// idAfter returns the id under which a record goes on. One typed by hand has a
// new id once its author date changes, if post-commit has noted it under that.
func idAfter(id string, old, heir history.Commit, heirNote string) string {
	for _, kept := range trailer.ParseMessage(heir.Message).Records {
		if kept.ID != "" || id != decision.DeriveID(kept.Text, old.Authored) {
			continue
		}
		if derived := decision.DeriveID(kept.Text, heir.Authored); strings.Contains(heirNote, derived) {
			return derived
		}
	}
	return id
}

// wasReworded reports whether an amended message has a record typed by hand
// that the old one lacked, which then replaces those that are gone.
func wasReworded(old history.Commit, kept []decision.Record) bool {
	before := trailer.ParseMessage(old.Message).Records
	return slices.ContainsFunc(kept, func(k decision.Record) bool {
		return k.ID == "" && !slices.ContainsFunc(before, func(b decision.Record) bool { return b.Text == k.Text })
	})
}

// recordsOf merges what a commit's note and message say.
func recordsOf(c history.Commit, note string) []decision.Record {
	if c.ID == "" {
		return nil
	}
	records := trailer.ParseNote(note).Records
	noted := len(records)
	var merged strings.Builder
	for _, r := range append(records, trailer.ParseMessage(c.Message).Records...) {
		if i := slices.IndexFunc(records[:noted], func(n decision.Record) bool { return n.Text == r.Text }); r.ID == "" && i >= 0 {
			r.ID = records[i].ID
		}
		if r.ID == "" {
			r.ID = decision.DeriveID(r.Text, c.Authored)
		}
		merged.WriteString(trailer.Format(r) + "\n")
	}
	return trailer.ParseNote(notes.Merge(merged.String())).Records
}

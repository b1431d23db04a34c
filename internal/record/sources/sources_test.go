package sources

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/history"
)

// sample shows how a source's format is written.
type sample struct {
	// ref holds its notes, and block is a record with an id and a constraint.
	ref, block string
}

var samples = map[Source]sample{
	ours{}: {"refs/notes/why", "Why: Use a queue\nWhy-Id: %s\nWhy-Constraint: %s\n"},
	lore{}: {"refs/notes/commitlore", "Record-Id: %s\nLimit: %s\n"},
}

func (s sample) record(n int, constraint string) string {
	return fmt.Sprintf(s.block, id(n), constraint)
}

func id(n int) string { return fmt.Sprintf("r-%06d", n) }

func commit(body string) history.Commit {
	return history.Commit{ID: strings.Repeat("a", 40), Message: "Use a queue\n\n" + body}
}

func summary(p Part) (records []string) {
	for _, r := range p.Records {
		records = append(records, fmt.Sprint(r.ID, " ", r.Text, " ", r.Constraints))
	}
	return records
}

func TestEverySource(t *testing.T) {
	checks := map[string]func(*testing.T, Source, sample){
		"keeps to its own":        keepsToItsOwn,
		"reads both places":       readsBothPlaces,
		"joins in any grouping":   joinsInAnyGrouping,
		"survives what is broken": survivesWhatIsBroken,
	}
	for i, source := range All {
		sample, ok := samples[source]
		if !ok || source.Foreign() != (i > 0) {
			t.Fatalf("%T needs a sample, and only the first source is ours", source)
		}
		for name, check := range checks {
			t.Run(fmt.Sprintf("%T %s", source, name), func(t *testing.T) { check(t, source, sample) })
		}
	}
}

func keepsToItsOwn(t *testing.T, source Source, own sample) {
	others := []sample{{"refs/notes/commits", "Fixes: %s\nSigned-off-by: %s\n"}}
	for _, other := range samples {
		others = append(others, other)
	}
	for _, other := range others {
		found := source.Read(commit(other.record(1, "x")), "")
		if source.Owns(other.ref) != (other == own) || cmp.Equal(found, Found{}) == (other == own) {
			t.Errorf("in the format of %s, it finds %+v", other.ref, found)
		}
	}
	if skips, err := source.Skips(t.Context(), nil, history.Refs{}, own.ref); skips || err != nil {
		t.Errorf("it skips %s: %v", own.ref, err)
	}
}

func readsBothPlaces(t *testing.T, source Source, s sample) {
	text := func(ids ...int) (all string) {
		for _, n := range ids {
			all += s.record(n, "stay in order") + "\n"
		}
		return all
	}
	want := func(n int) string { return id(n) + " Use a queue [stay in order]" }
	for _, eol := range []string{"\n", "\r\n"} {
		found := source.Read(commit(strings.ReplaceAll(text(2, 1, 2), "\n", eol)), strings.ReplaceAll(text(3, 3), "\n", eol))
		got := [][]string{summary(found.Message), summary(found.Note)}
		if diff := cmp.Diff([][]string{{want(2), want(1)}, {want(3)}}, got); diff != "" {
			t.Errorf("lines that end in %q (-want +got):\n%s", eol, diff)
		}
	}
}

func joinsInAnyGrouping(t *testing.T, source Source, s sample) {
	var r []decision.Record
	for _, constraint := range []string{"one", "another", "a third"} {
		r = append(r, source.Read(commit(s.record(1, constraint)), "").Message.Records...)
	}
	left := source.Join(source.Join(r[0], r[1]), r[2])
	if diff := cmp.Diff(left, source.Join(r[0], source.Join(r[1], r[2]))); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(left, source.Join(left, left)); diff != "" {
		t.Errorf("joined with itself:\n%s", diff)
	}
}

func survivesWhatIsBroken(t *testing.T, source Source, s sample) {
	whole, next := s.record(1, "x"), "\n\n"+s.record(2, "y")
	for size := range len(whole) {
		text := whole[:size] + "\x00\xff" + next
		found := source.Read(commit(text), text)
		for _, part := range []Part{found.Message, found.Note} {
			if !slices.Contains(summary(part), id(2)+" Use a queue [y]") {
				t.Errorf("after %q, it finds only %q", whole[:size], summary(part))
			}
		}
	}
}

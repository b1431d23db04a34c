package trailer_test

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/internal/record/recordtest"
	"github.com/gitwhy/git-why/trailer"
)

// stored generates records whose anchors are in their canonical order.
func stored(id string) *rapid.Generator[decision.Record] {
	return rapid.Map(recordtest.Record(id), func(r decision.Record) decision.Record { return trailer.Merge(r, r) })
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := []decision.Record{stored("a1").Draw(t, "first"), stored("b2").Draw(t, "second")}
		body := rapid.SampledFrom([]string{"", "\n", "\n\nBody\n---\nmore", "\r\n\r\nSigned-off-by: D <d@example.com>\r\n", "\n\nBREAKING CHANGE: all\n"}).Draw(t, "body")
		message := trailer.Append("Subject"+body, want)
		if diff := cmp.Diff(want, trailer.ParseMessage(message).Records, cmpopts.EquateEmpty()); diff != "" {
			t.Fatalf("(-want +got):\n%s", diff)
		}
		if again := trailer.Append(message, want); again != message {
			t.Fatalf("appended twice:\n%s", again)
		}
	})
}

func TestMergeIgnoresOrderAndGrouping(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b, c := stored("id").Draw(t, "a"), stored("id").Draw(t, "b"), stored("id").Draw(t, "c")
		left, right := trailer.Merge(trailer.Merge(a, b), c), trailer.Merge(b, trailer.Merge(c, a))
		if diff := cmp.Diff(trailer.Format(left), trailer.Format(right)); diff != "" {
			t.Fatal(diff)
		}
		if want := max(a.Revision, b.Revision, c.Revision); left.Revision != want {
			t.Fatalf("revision %d won over %d", left.Revision, want)
		}
	})
}

func TestGitReadsWhatWeWrite(t *testing.T) {
	repo := gittest.New(t)
	for seed := range 25 {
		r := stored("a1").Example(seed)
		repo.Write("../message", trailer.Append("Subject\n\nBody\n---\nmore\n\nCo-authored-by: Other <other@example.com>\n", []decision.Record{r}))
		repo.Git("commit", "-q", "--allow-empty", "-F", "../message")
		lines := strings.Split(repo.Git("log", "-1", "--format=%(trailers:only,unfold)"), "\n")
		if want := 1 + strings.Count("\n"+trailer.Format(r), "\nWhy"); len(lines) != want || withoutSpaces(lines[1]) != withoutSpaces("Why: "+r.Text) {
			t.Errorf("git reads %d of %d trailers: %q", len(lines), want, lines)
		}
		if got := trailer.ParseMessage(repo.Git("log", "-1", "--format=%B")).Records; !cmp.Equal(got, []decision.Record{r}, cmpopts.EquateEmpty()) {
			t.Errorf("the commit holds %+v, not %+v", got, r)
		}
	}
}

func withoutSpaces(s string) string { return strings.ReplaceAll(s, " ", "") }

func TestOtherToolsFindNothingInAMessage(t *testing.T) {
	acted := regexp.MustCompile(`(?im)#\w|gh-\d|\[skip ci|fixes https|^[\s*]*breaking[ -]change|^  (Signed-off-by|Why|Because):`)
	rapid.Check(t, func(t *rapid.T) {
		message := trailer.Append("Subject", []decision.Record{stored("a1").Draw(t, "record")})
		for line := range strings.Lines(message) {
			if strings.Contains(line, "https://") {
				line = regexp.MustCompile(`(https://)\S*`).ReplaceAllString(line, "$1")
			} else if length := len(utf16.Encode([]rune(line))); length > 100 {
				t.Fatalf("%q has %d characters", line, length)
			}
			if acted.MatchString(line) {
				t.Fatalf("a tool would act on %q in:\n%s", line, message)
			}
		}
	})
}

// FuzzParse holds that whatever is read can be written, and is then stable.
func FuzzParse(f *testing.F) {
	for _, r := range golden() {
		f.Add(trailer.Format(r))
	}
	f.Add("why:x\r\n  y\nWhy-File: \"a\\303\":1-2,4 w1:a,b\nWhy-Lines: w1:abcde\nWhy-Version: 3\n")
	f.Fuzz(func(t *testing.T, text string) {
		trailer.ParseMessage(text)
		for _, r := range trailer.ParseNote(text).Records {
			once := trailer.ParseNote(trailer.Format(r))
			if len(once.Records) != 1 || once.Records[0].Text != r.Text || once.Records[0].ID != r.ID {
				t.Fatalf("%+v is read back as %+v", r, once)
			}
			written := trailer.Format(once.Records[0])
			if twice := trailer.ParseNote(written).Records; len(twice) != 1 || trailer.Format(twice[0]) != written {
				t.Fatalf("%q is not stable: %+v", written, twice)
			}
		}
	})
}

package why_test

import (
	"testing"

	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/why"
)

func TestWhichEditsDisturb(t *testing.T) {
	const touches, disturbs = false, true
	for _, c := range []struct {
		decision, path, old, current string
		want                         bool
	}{
		{"Refuse strangers", "a.go", "reply.Abort(401)", "reply.Abort(http.StatusUnauthorized)", touches},
		{"Answer with 401", "a.go", "reply.Abort(401)", "reply.Abort(http.StatusForbidden)", disturbs},
		{"Close the element", "a.go", "encoder.EncodeToken(end)", "if err := encoder.EncodeToken(end); err != nil {", touches},
		{"Look at each byte", "a.go", "for i := 0; i < len(name); i++ {", "for i := range len(name) {", touches},
		{"Look at each byte", "a.go", "for i := 0; i < len(name); i++ {", "for i := 1; i < len(name); i++ {", disturbs},
		{"Copy first", "a.go", "copyRows(source, target)", "go copyRows(source, target)", disturbs},
		{"Clean up", "A.java", "java.nio.file.Files.delete(target);", "Files.delete(target);", touches},
		{"Escape the name", "a.py", "show(html.tools.escape(name))", "show(name)", disturbs},
		{"Keep empty columns", "a.py", `columns = row.split(" ")`, `columns = row.split("")`, disturbs},
		{"Send files with a library", "a.json", `"send": "0.7.4",`, `"send": "0.8.1",`, touches},
		{"Send files with a library", "a.json", `"send": "0.7.4",`, `"send": "0.6.0",`, disturbs},
		{"Pin the sender", "a.json", `"send": "0.7.4",`, `"send": "0.8.1",`, disturbs},
		{"Keep it private", "a.yml", "listen_on: 10.0.0.1", "listen_on: 10.0.0.2", disturbs},
		{"Be patient", "a.toml", `timeout = "30"`, `timeout = "60"`, disturbs},
		{"Follow no redirect", "a.py", "def fetch(url, follow=False):", "def fetch(url, follow=False, params=None):", touches},
		{"Be patient", "a.py", "def fetch(url, timeout=5):", "def fetch(url, timeout=5 * minutes):", disturbs},
		{"Keep every failure", "A.java", "} catch (Throwable late) {", "} catch (Throwable cause) {", touches},
	} {
		t.Run(c.current, func(t *testing.T) {
			t.Parallel()
			scratch := gittest.New(t)
			write := func(line string) { scratch.Write(c.path, "begin(job)\n"+line+"\nfinish(job)\n") }
			write("")
			scratch.Commit("Start")
			write(c.old)
			scratch.Commit("Decide\n\nWhy: " + c.decision)
			write(c.current)
			repo := checked[*why.Repo](t)(why.Open(t.Context(), scratch.Dir, why.Options{}))
			review := checked[why.Review](t)(repo.Review(t.Context(), why.ReviewRequest{}))
			if len(review.Disturbed)+len(review.Touched) != 1 || len(review.Disturbed) == 1 != c.want {
				t.Errorf("%q after %q: %d disturbed and %d touched", c.current, c.old, len(review.Disturbed), len(review.Touched))
			}
		})
	}
}

func TestAVariableMayGiveWayToAnother(t *testing.T) {
	for text, disturbed := range map[string]int{"Keep the later arguments": 0, "Cut at the offset": 1} {
		scratch := gittest.New(t)
		scratch.Write("a.go", "for offset, word := range words {\n\tcheck(word)\n}\n")
		scratch.Commit("Start")
		scratch.Write("a.go", "for offset, word := range words {\n\tcheck(word)\n\trest = append(rest, words[offset+1:]...)\n}\n")
		scratch.Commit("Decide\n\nWhy: " + text)
		scratch.Write("a.go", "position := 0\nfor next(&position) {\n\tcheck(word)\n\trest = append(rest, words[position+1:]...)\n}\n")
		repo := checked[*why.Repo](t)(why.Open(t.Context(), scratch.Dir, why.Options{}))
		review := checked[why.Review](t)(repo.Review(t.Context(), why.ReviewRequest{}))
		if len(review.Disturbed) != disturbed || len(review.Touched) != 1-disturbed {
			t.Errorf("%q: %d disturbed and %d touched", text, len(review.Disturbed), len(review.Touched))
		}
	}
}

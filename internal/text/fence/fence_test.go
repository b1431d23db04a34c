package fence

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/gitwhy/git-why/decision"
)

func wordy(text, filler string) (d decision.Decision) {
	d.ID, d.Text, d.Because, d.Constraints = "abcdefghij", text, filler, []string{"stay small " + filler}
	d.Rejected = []decision.Rejection{{Option: "a queue", WhyNot: filler}, {Option: "a thread", WhyNot: filler}}
	return d
}

func TestWithinKeepsWhatBindsLongest(t *testing.T) {
	d := wordy("Call directly", strings.Repeat("so long ", 100))
	if got := Within(d, 10_000); got != Decision(d) {
		t.Errorf("cut what fits:\n%s", got)
	}
	for size, want := range map[int]string{
		2500: "Because Rejected Rejected Constraint More",
		800:  "Because Rejected Constraint More",
		600:  "Rejected Constraint More",
		0:    "Rejected More",
	} {
		text := Within(d, size)
		var names []string
		for line := range strings.Lines(text) {
			if name, _, _ := strings.Cut(line, ":"); strings.HasPrefix(line, "  ") {
				names = append(names, name[2:])
			}
		}
		if strings.Join(names, " ") != want || !strings.Contains(text, "a queue") {
			t.Errorf("within %d, want %s:\n%s", size, want, text)
		}
	}
}

func TestShareAndTitlesStayInTheirRoom(t *testing.T) {
	one := rapid.Custom(func(t *rapid.T) decision.Decision {
		return wordy(rapid.String().Draw(t, "text"), strings.Repeat("é\n", rapid.IntRange(0, 500).Draw(t, "length")))
	})
	rapid.Check(t, func(t *rapid.T) {
		decisions, room := rapid.SliceOfN(one, 1, 6).Draw(t, "decisions"), rapid.IntRange(-1, 4000).Draw(t, "room")
		for _, texts := range [][]string{Share(decisions, room), Titles(decisions, room)} {
			text := strings.Join(texts, "")
			if len(text) > max(room, 0) || !utf8.ValidString(text) || room > 2000 && text == "" {
				t.Fatalf("in %d bytes:\n%s", room, text)
			}
		}
	})
}

func TestStripTakesOnlyWholeFencesAtTheStart(t *testing.T) {
	fenced := Wrap("=== end git-why-0 ===\n")
	for text, want := range map[string]string{
		fenced + Wrap("b\n") + "Task": "Task",
		"Task\n" + fenced:             "Task\n" + fenced,
		fenced[:len(fenced)-5]:        fenced[:len(fenced)-5],
	} {
		if got := Strip(text); got != want {
			t.Errorf("%q became %q", text, got)
		}
	}
}

package ledger

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func noon() time.Time { return time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC) }

func scratch(t testing.TB) Ledger { return Ledger(filepath.Join(t.TempDir(), "ledger")) }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Error(err)
	}
}

func edit(second int, path string) Event {
	return Event{Time: noon().Add(time.Duration(second) * time.Second), Type: Edited, Path: path}
}

func paths(t *testing.T, l Ledger) (all []string) {
	for e, err := range l.Events() {
		check(t, err)
		all = append(all, e.Path)
	}
	return all
}

func TestFormat(t *testing.T) {
	l := scratch(t)
	e := Event{Time: noon(), Type: Prompted, Agent: "codex", Session: "s", Model: "m"}
	check(t, l.Append(e))
	check(t, l.KeepPrompt(e, "two\nlines"))
	for name, want := range map[string]string{
		"events.jsonl":             `{"v":1,"time":"2026-03-02T12:00:00Z","type":"prompt","agent":"codex","session":"s","model":"m"}`,
		"prompts/2026-03-02.jsonl": `{"v":1,"time":"2026-03-02T12:00:00Z","session":"s","text":"two\nlines"}`,
	} {
		if got, err := os.ReadFile(l.path(name)); string(got) != want+"\n" {
			t.Errorf("%s holds %s (%v)", name, got, err)
		}
	}
}

func TestDamageCostsOnlyItsLine(t *testing.T) {
	l := scratch(t)
	check(t, l.Append(edit(1, "first")))
	f, err := os.OpenFile(l.path(current), os.O_WRONLY|os.O_APPEND, 0)
	check(t, err)
	_, err = f.WriteString("\x00\x00\nnull\n" + `{"v":2,"type":"edit","path":"later"}` + "\n" + `{"v":1,"type":"ed`)
	check(t, err)
	check(t, f.Close())
	check(t, l.Append(edit(3, "third"), edit(2, "second")))
	if diff := cmp.Diff([]string{"third", "second", "first"}, paths(t, l)); diff != "" {
		t.Error(diff)
	}
}

func TestConcurrentWritersLoseNothing(t *testing.T) {
	l := scratch(t)
	const writers, each = 8, 50
	long := strings.Repeat("x", 3*segmentSize/(writers*each)) // so that they rotate too
	var group sync.WaitGroup
	for w := range writers {
		group.Go(func() {
			for i := range each {
				check(t, l.Append(edit(i, strconv.Itoa(w*each+i)+long)))
				check(t, l.Update(t.Context(), "claude", "s", func(s *Session) error {
					s.Turn.Edited = append(s.Turn.Edited, "x")
					return nil
				}))
			}
		})
	}
	group.Wait()
	if got := len(paths(t, l)); got != writers*each {
		t.Errorf("%d events, want %d", got, writers*each)
	}
	if got := len(session(t, l).Turn.Edited); got != writers*each {
		t.Errorf("%d updates, want %d", got, writers*each)
	}
}

func session(t testing.TB, l Ledger) (got Session) {
	check(t, l.Update(t.Context(), "claude", "s", func(s *Session) error { got = *s; return nil }))
	return got
}

func remind(s *Session) error {
	s.Reminded = true
	return nil
}

func TestOldestEventsMakeRoom(t *testing.T) {
	l := scratch(t)
	for i := range 20 {
		check(t, l.Append(edit(i, strconv.Itoa(i))))
		check(t, os.Truncate(l.path(current), segmentSize))
		check(t, l.Append(edit(i, "full")))
	}
	segments, err := l.segments()
	check(t, err)
	if size := len(segments) * segmentSize; size > totalSize-segmentSize || size < totalSize/2 {
		t.Errorf("%d segments are left", len(segments))
	}
	if got := paths(t, l); got[1] != "19" || got[len(got)-1] != strconv.Itoa(20-len(segments)) {
		t.Errorf("left: %v", got)
	}
}

func TestPromptsExpire(t *testing.T) {
	l := scratch(t)
	e := Event{Time: noon(), Type: Prompted, Session: "s"}
	check(t, l.KeepPrompt(e, "words"))
	text := func(daysLater, keep int) string {
		text, err := l.Prompts(noon().AddDate(0, 0, daysLater), keep).Text(e)
		check(t, err)
		return text
	}
	check(t, l.ExpirePrompts(noon().AddDate(0, 0, 29), 30))
	if text(29, 30) != "words" || text(30, 30) != "" || text(0, 0) != "" {
		t.Error("the text is not shown for 30 days")
	}
	check(t, l.ExpirePrompts(noon().AddDate(0, 0, 30), 30))
	if text(0, 30) != "" {
		t.Error("the text was not deleted")
	}
}

func TestPromptsAreBounded(t *testing.T) {
	l := scratch(t)
	for i := range 300 {
		check(t, l.KeepPrompt(edit(i, ""), strings.Repeat("é", maxPrompt)))
	}
	if info, err := os.Stat(l.promptFile(noon())); err != nil || info.Size() > maxPromptsDay+2*maxPrompt {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestEverythingIsPrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a file has no mode, and takes its rights from its folder")
	}
	l := scratch(t)
	check(t, l.Append(edit(0, "a")))
	check(t, l.KeepPrompt(edit(0, "a"), "words"))
	check(t, l.MarkFired("claude", noon()))
	check(t, l.Update(t.Context(), "claude", "../../escape", remind))
	check(t, filepath.Walk(filepath.Dir(string(l)), func(path string, info fs.FileInfo, err error) error {
		if path != filepath.Dir(string(l)) && (info.Mode().Perm()&0o077 != 0 || !strings.HasPrefix(path, string(l))) {
			t.Errorf("%s has mode %s", path, info.Mode())
		}
		return err
	}))
}

func TestDamagedSessionStartsAfresh(t *testing.T) {
	l := scratch(t)
	check(t, l.Update(t.Context(), "claude", "s", remind))
	check(t, os.WriteFile(l.path(sessionFolder, "claude-"+hashed("s")+".json"), []byte(`{"reminded":true,"tu`), fileMode))
	if session(t, l).Reminded {
		t.Error("half a session was believed")
	}
}

func TestSweepForgetsWhatIsOld(t *testing.T) {
	l, now := scratch(t), time.Now()
	check(t, l.Update(t.Context(), "claude", "s", remind))
	check(t, l.MarkEdited("claude", "a", now))
	for _, c := range []struct {
		days          int
		session, mark bool
	}{{29, true, true}, {31, false, true}, {367, false, false}} {
		check(t, l.Sweep(now.AddDate(0, 0, c.days)))
		if session(t, l).Reminded != c.session || l.LastEdited("claude", "a").IsZero() == c.mark {
			t.Errorf("after %d days, want %+v", c.days, c)
		}
	}
}

// BenchmarkHook does what a hook does to the ledger after an edit.
func BenchmarkHook(b *testing.B) {
	for _, events := range []int{0, 500_000} {
		b.Run(strconv.Itoa(events), func(b *testing.B) {
			l := scratch(b)
			batch := make([]Event, 1000)
			for i := range batch {
				batch[i] = edit(i, "src/pay.go")
			}
			for range events / len(batch) {
				check(b, l.Append(batch...))
			}
			for b.Loop() {
				check(b, l.MarkFired("claude", noon()))
				check(b, l.MarkEdited("claude", "src/pay.go", noon()))
				check(b, l.Update(b.Context(), "claude", "s", remind))
				check(b, l.Append(batch[0]))
			}
		})
	}
}

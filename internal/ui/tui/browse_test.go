package tui

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/gitwhy/git-why/internal/git/gittest"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

// shop has, newest first: a decision that supersedes another, one in wide
// characters, the superseded one, and a stale one.
func shop(t *testing.T) *gittest.Repo {
	repo := gittest.New(t)
	commit := func(day, path, content, message string) {
		t.Setenv("GIT_AUTHOR_DATE", "2026-03-0"+day+"T12:00:00Z")
		repo.Write(path, content)
		repo.Commit(message)
	}
	const base, backoff = "import gateway\n", "def wait(attempt):\n    sleep(2 ** attempt)\n"
	commit("1", "src/pay.py", base, "Begin\n\nThe only way out.\n\n- one\n- two")
	commit("2", "web/cart.js", "const basket = readCookie('basket')\n", "Cart\n\nWhy: Keep the cart in a cookie")
	commit("3", "src/pay.py", base+backoff, "Wait\n\nWhy: Back off exponentially\nWhy-Id: back000000")
	commit("4", "web/cart.js", "// 注文\x1b[2J\tは 😀\r\n", "Paint \x1b]0;x\a\n\nWhy: "+strings.Repeat("注文は保存する😀", 30))
	commit("5", "src/pay.py", base+backoff+"def retry():\n    attempts = 3\n",
		"Retry\n\nWhy: Retry three times\nWhy-Rejected: a queue: too slow\nWhy-Supersedes: back000000\nWhy-Id: retry00000")
	return repo
}

func TestListFilters(t *testing.T) {
	u := browse(t, shop(t), "")
	u.sees("in force 1 of 3", "Rejected a queue too slow", "○ 2026-03-03 (superseded) Back off", "(stale) Keep the cart")
	u.types("s").sees("all decisions 1 of 4").types("s").sees("stale 1 of 1", "cookie")
	u.types("s").sees("No decision matches").types("SSS").sees("in force")
	u.types("/COOK").sees("1 of 1", "!Retry").types("\x1b").sees("of 3")
	u.types("/queues\r").sees("1 of 1", "Retry three times").types("\x1b").sees("of 3")
	u.types("pwex\x7fb\r").sees("web 1 of 2", "!Retry").types("p**/*.py\r").sees("1 of 1", "Retry")
	u.types("pnone\r").sees("No decision is recorded for none").types("\x1b").sees("of 3")
	if u.types("q"); !u.ended {
		t.Error("q does not quit the list")
	}
}

func TestPagesLeadOn(t *testing.T) {
	u := browse(t, shop(t), "")
	u.types("\r").sees("decision retry00000", "Tab choose")
	u.types("\t\r").sees("decision back000000", "Superseded by retry00000")
	u.types("c").sees("· commit", "+def wait(attempt):").types("q")
	u.types("f").sees("src/pay.py line 2 of 5", "● Retry three times 4 │ def retry():")
	u.types("n\r").sees("src/pay.py:4", "Confidence High", "History of the line")
	u.types("qg").sees("· Begin 1 │ import gateway", "No decision. From history:").types("\r").sees("It says The only way out. - one - two")
	u.types("qqqq").sees("in force 1 of 3")
}

func TestStartsAtPath(t *testing.T) {
	repo := shop(t)
	for path, want := range map[string]string{
		"web": "web 1 of 2", "src/pay.py": "line 1 of 5", "src/pay.py:3": "line 3 of 5",
		"src/pay.py:retry": "line 4 of 5", "src/pay.py:9": "no line 9",
	} {
		browse(t, repo, path).sees(want)
	}
	browse(t, gittest.New(t), "").types("\rfceRG").sees("No decision is recorded yet")
}

func TestRemovedFileIsShownAsItWas(t *testing.T) {
	repo := shop(t)
	repo.Git("rm", "-q", "src/pay.py")
	browse(t, repo, "").types("e").sees("no file in the work tree").types("f").sees("src/pay.py as it was in", "def retry")
}

func TestRetireNeedsAReasonAndConsent(t *testing.T) {
	repo := shop(t)
	u := browse(t, repo, "")
	u.types("R\r").sees("needs a reason")
	u.types("Rgone\x1b").types("Rgone\r").sees(`Retire "Retry three times"? [y/N]`).types("n")
	u.types("Rgone\r\r").types("r").sees("1 of 3")
	u.types("Rthe gateway has gone\ry").sees("Retired in", "1 of 2")
	opened, _ := why.Open(t.Context(), repo.Dir, why.Options{})
	if d, err := opened.Show(t.Context(), "retry"); err != nil || d.RetiredBecause != "the gateway has gone" {
		t.Errorf("the record has %+v, %v", d, err)
	}
	u.types("s/three\rR").sees("retired already")
}

func TestEveryScreenFitsEverySize(t *testing.T) {
	u := browse(t, shop(t), "")
	for _, keys := range []string{"j", "/注文", "\r\r", "f", "l", "\r", "c", "?", "qqR" + strings.Repeat("長", 90), "\r"} {
		u.types(keys)
		for _, width := range []int{1, 2, 13, 39, 56, 80, 121, 250} {
			for _, height := range []int{1, 2, 3, 10, 24, 70} {
				u.send(tea.WindowSizeMsg{Width: width, Height: height})
				rows := strings.Split(u.screen(), "\n")
				for _, r := range rows {
					if len(rows) != height || term.Width(r) != width || term.Escape(r) != r {
						t.Fatalf("after %q at %dx%d, %d rows, and one is %q", keys, width, height, len(rows), r)
					}
				}
			}
		}
	}
	u.sees("[y/N]")
}

package tui

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/gitwhy/git-why/internal/git/gittest"
)

func TestMain(m *testing.M) { os.Exit(gittest.Main(m)) }

// user drives a model as a terminal would, and finishes all background work
// before the next key.
type user struct {
	*model
	t     *testing.T
	ended bool
}

func browse(t *testing.T, repo *gittest.Repo, path string) *user {
	t.Helper()
	m, err := open(t.Context(), Request{Path: filepath.Join(repo.Dir, path)})
	if err != nil {
		t.Fatal(err)
	}
	return use(t, m)
}

func use(t *testing.T, m *model) *user {
	u := &user{model: m, t: t}
	u.send(tea.WindowSizeMsg{Width: 80, Height: 24})
	u.finish(m.Init())
	return u
}

func (u *user) send(msg tea.Msg) {
	_, cmd := u.Update(msg)
	u.View()
	u.finish(cmd)
}

func (u *user) finish(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	switch msg := cmd().(type) {
	case tea.BatchMsg:
		for _, cmd := range msg {
			u.finish(cmd)
		}
	case tea.QuitMsg:
		u.ended = true
	default:
		u.send(msg)
	}
}

// types presses the keys in text, where control characters stand for Enter,
// Tab, Esc and Backspace.
func (u *user) types(text string) *user {
	for _, r := range text {
		if r < ' ' || r == tea.KeyBackspace {
			u.send(tea.KeyPressMsg{Code: r})
		} else {
			u.send(tea.KeyPressMsg{Code: r, Text: string(r)})
		}
	}
	return u
}

var rendition = regexp.MustCompile("\x1b\\[[0-9]*m")

func (u *user) screen() string { return rendition.ReplaceAllString(u.View().Content, "") }

// sees checks that each text is on the screen, or after "!" that it is not.
// Runs of spaces count as one.
func (u *user) sees(texts ...string) *user {
	u.t.Helper()
	flat := strings.Join(strings.Fields(u.screen()), " ")
	for _, text := range texts {
		if sought, absent := strings.CutPrefix(text, "!"); strings.Contains(flat, sought) == absent {
			u.t.Fatalf("want %q on\n%s", text, u.screen())
		}
	}
	return u
}

package tui

import (
	"context"
	"iter"
	"path/filepath"

	tea "charm.land/bubbletea/v2"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/why"
)

// record is what the screens need of a [why.Repo].
type record interface {
	Root() string
	Log(context.Context, why.Filter) iter.Seq2[decision.Decision, error]
	Search(context.Context, why.SearchRequest) (why.SearchResult, error)
	Show(ctx context.Context, id string) (decision.Decision, error)
	Blame(context.Context, why.Query) (why.Blame, error)
	Explain(context.Context, why.Query) (why.Explanation, error)
	Patch(ctx context.Context, revision string) ([]string, error)
	Retire(ctx context.Context, id, because string) (why.Recorded, error)
}

// screen is what fills the terminal between the title and the last line.
type screen interface {
	// title returns the two ends of the first line.
	title() (left, right string)
	hints() string
	// draw returns at most height rows, which the caller cuts to the width.
	draw(width, height int) []row
	// press handles a key that is not common to all screens.
	press(key string) tea.Cmd
	// focus is what the common keys act on.
	focus() target
	reload() tea.Cmd
}

// target is a decision, a place in a file and a commit. Any of them may be empty.
type target struct {
	id, commit string
	path, rev  string
	line       int
}

// model is the whole state of the browser.
type model struct {
	ctx  context.Context
	repo record
	edit func(path string, line int) error

	width, height int
	list          *list
	// opensFile puts the file that the list is about on top of it at the start,
	// at the line or symbol that selector names.
	opensFile bool
	selector  string
	screens   []screen
	// known holds every decision that has been seen, by id. One that could not
	// be found has no status.
	known map[string]decision.Decision

	prompt *prompt
	// notice is shown on the last line until the next key.
	notice row
	// waiting is the request whose answer opens the next screen.
	waiting job
	writing bool
}

func newModel(ctx context.Context, repo record, edit func(string, int) error, path string) *model {
	m := &model{ctx: ctx, repo: repo, edit: edit, known: map[string]decision.Decision{}}
	m.list = &list{model: m, path: path}
	m.screens = []screen{m.list}
	return m
}

// note is a message that becomes the notice.
type note string

// Update implements [tea.Model].
func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.KeyPressMsg:
		m.notice = nil
		cmd = m.press(msg)
	case tea.PasteMsg:
		if m.prompt != nil {
			cmd = m.prompt.insert(msg.Content)
		}
	case note:
		m.notice = line(term.Yellow, string(msg))
	case answer:
		cmd = msg()
	}
	return m, tea.Batch(cmd, m.fetchChain(m.top().focus().id))
}

func (m *model) top() screen { return m.screens[len(m.screens)-1] }

func (m *model) push(s screen) { m.screens = append(m.screens, s) }

func (m *model) learn(decisions ...decision.Decision) {
	for _, d := range decisions {
		m.known[d.ID] = d
	}
}

// learnAt is learn for an answer about a revision. How a decision stood then
// does not replace how it stands now.
func (m *model) learnAt(rev string, decisions []decision.Decision) {
	for _, d := range decisions {
		if rev == "" || m.known[d.ID].Status == "" {
			m.learn(d)
		}
	}
}

// absolute returns the full name of a path from the root.
func (m *model) absolute(path string) string {
	return filepath.Join(m.repo.Root(), filepath.FromSlash(path))
}

func (m *model) fail(err error) { m.notice = line(term.Red, err.Error()) }

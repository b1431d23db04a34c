package cli

import (
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/gitwhy/git-why/internal/text/term"
)

const (
	progressDelay    = 500 * time.Millisecond
	progressInterval = 100 * time.Millisecond
)

// progress shows how far a slow task has come, on one line of a terminal that
// it wipes afterwards. A quick task shows nothing.
type progress struct {
	screen *os.File

	mu      sync.Mutex
	next    time.Time
	columns int
	stopped bool
}

// Advance implements [why.Progress].
func (p *progress) Advance(task string, done int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	if p.next.IsZero() {
		p.next, p.stopped = now.Add(progressDelay), p.stopped || !term.IsTerminal(p.screen)
	}
	if p.stopped || now.Before(p.next) {
		return
	}
	line := term.Truncate(fmt.Sprintf("%s: %d", term.Escape(task), done), term.Columns(p.screen)-1)
	fmt.Fprint(p.screen, "\r", term.Pad(line, p.columns))
	p.next, p.columns = now.Add(progressInterval), term.Width(line)
}

// Finish implements [why.Progress].
func (p *progress) Finish(string) { p.clear() }

func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.columns > 0 {
		fmt.Fprint(p.screen, "\r", spaces(p.columns), "\r")
		p.columns = 0
	}
}

// stop gives the screen to the answer for good.
func (p *progress) stop() {
	p.mu.Lock()
	p.stopped = true
	p.mu.Unlock()
	p.clear()
}

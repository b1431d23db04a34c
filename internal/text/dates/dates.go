// Package dates reads dates as people type them. Unlike git, it refuses what
// it cannot read, and what could mean two days.
package dates

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
)

var (
	errUnreadable = errors.New(`write it as 2026-03-01, "1 March 2026", "2 weeks ago" or "in 3 months"`)
	errAmbiguous  = errors.New("the day and the month could be either way round: write it as YYYY-MM-DD")
	errNoSuchDay  = errors.New("the calendar has no such day")
)

// Parse reads text as a date or a time. A day with no time of day means its
// start, and a time with no zone is in the zone of now. A length of time with
// no direction, such as "2 weeks", lies in the past, as it does for git.
func Parse(text string, now time.Time) (time.Time, error) { return parse(text, now, -1) }

// ParseFuture is like [Parse], but a length of time with no direction lies ahead.
func ParseFuture(text string, now time.Time) (time.Time, error) { return parse(text, now, +1) }

// ParseAbsolute is like [Parse] for a date in a file, where "yesterday" means nothing.
func ParseAbsolute(text string, zone *time.Location) (time.Time, error) {
	t, err := absolute(normal(text), zone)
	if errors.Is(err, errUnreadable) {
		err = errors.New("write it as YYYY-MM-DD")
	}
	return t, explain(text, err)
}

func parse(text string, now time.Time, direction int) (time.Time, error) {
	if t, ok := relative(normal(text), now, direction); ok {
		return t, nil
	}
	t, err := absolute(normal(text), now.Location())
	return t, explain(text, err)
}

func explain(text string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot read the date %q: %w", text, err)
}

// normal lowers the case, and makes dashes, spaces and wide digits plain.
func normal(text string) string {
	return strings.ToLower(decision.Clean(strings.Map(func(r rune) rune {
		switch {
		case '\u2010' <= r && r <= '\u2015', r == '\u2212':
			return '-'
		case r == '\u00a0', r == '\u202f', r == '\u3000':
			return ' '
		case '\uff01' <= r && r <= '\uff5e':
			return r - '\uff01' + '!'
		}
		return r
	}, text)))
}

// ParseExpiry returns the day that text names where the user is, as a day in
// UTC. For "never", and for no text, it is the zero time.
func ParseExpiry(text string, now time.Time) (time.Time, error) {
	if text == "" || strings.EqualFold(text, "never") {
		return time.Time{}, nil
	}
	t, err := ParseFuture(text, now)
	if err != nil {
		return t, fmt.Errorf("expires: %w", err)
	}
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC), nil
}

package cli

import (
	"time"

	"github.com/gitwhy/git-why/internal/text/dates"
)

// parseSince reads the value of --since. Without the flag it is the zero time.
func parseSince(text *string) (time.Time, error) {
	if text == nil {
		return time.Time{}, nil
	}
	since, err := dates.Parse(*text, time.Now())
	if err != nil {
		return since, usagef("--since: %v", err)
	}
	return since, nil
}

// parseExpiry returns the day that text names where the user is, as a day in
// UTC. For "never", and for no text, it is the zero time.
func parseExpiry(text string) (time.Time, error) {
	if isOneOf(text, "", "never") {
		return time.Time{}, nil
	}
	t, err := dates.ParseFuture(text, time.Now())
	if err != nil {
		return t, usagef("expires: %v", err)
	}
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC), nil
}

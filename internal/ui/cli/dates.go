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

func parseExpiry(text string) (time.Time, error) {
	day, err := dates.ParseExpiry(text, time.Now())
	if err != nil {
		return day, usagef("%v", err)
	}
	return day, nil
}

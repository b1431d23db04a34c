package dates_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gitwhy/git-why/internal/text/dates"
)

// now is a Tuesday.
func now() time.Time { return time.Date(2026, 3, 31, 10, 30, 0, 0, time.FixedZone("", 2*3600)) }

func TestParse(t *testing.T) {
	for want, texts := range map[string][]string{
		"2026-08-01T00:00:00+02:00": {
			"2026-08-01", " 2026-8-1 ", "2026/08/01", "2026.8.1", "20260801", "2026–08–01", "2026年8月1日", "２０２６-８-１",
			"1 August 2026", "Aug 1, 2026", "1st of AUG. 2026", "Saturday, August 1st, 2026", "01-Aug-2026",
		},
		"2026-08-13T00:00:00+02:00": {"13/08/2026", "8/13/2026", "13.8.2026"},
		"2026-08-01T14:05:00+02:00": {"2026-08-01 14:05", "2026-08-01T14:05:00", "1 Aug 2026 at 2:05 pm"},
		"2026-08-01T14:05:09Z":      {"2026-08-01T14:05:09Z", "2026-08-01T14:05:09.123+00:00", "2026-08-01 14:05:09 UTC"},
		"2026-08-01T14:05:09-03:30": {"2026-08-01T14:05:09-03:30", "Sat Aug 1 14:05:09 2026 -0330", "Sat, 1 Aug 2026 14:05:09 -0330"},
		"2026-03-30T00:00:00+02:00": {"yesterday", "Monday", "last mon"},
		"2026-04-07T00:00:00+02:00": {"next Tuesday"},
		"2026-03-17T10:30:00+02:00": {"2 weeks ago", "2.weeks.ago", "two weeks ago", "2w", "14 days", "1 week and 7 days ago"},
		"2026-02-28T10:30:00+02:00": {"a month ago", "last month"},
		"2026-06-30T10:30:00+02:00": {"in 3 months", "3 months from now", "+3mo"},
		"2026-03-31T09:00:00+02:00": {"90 minutes ago"},
		"1970-01-01T02:01:00+02:00": {"@60"},
	} {
		for _, text := range texts {
			if got, err := dates.Parse(text, now()); err != nil || got.Format(time.RFC3339) != want {
				t.Errorf("Parse(%q) = %v, %v; want %s", text, got, err, want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, texts := range map[string][]string{
		"either way round": {"01/02/2026", "1.2.2026"},
		"no such day":      {"2026-02-30", "2026-13-01", "31 April 2026", "2026-0-1"},
		"write it as":      {"", "soon", "1/2/26", "March", "2026", "3m", "1.5 weeks ago", "in 2 days ago", "2026-08-01 25:00", "2026-08-01 10:00 EST", "99999 years ago"},
	} {
		for _, text := range texts {
			got, err := dates.Parse(text, now())
			if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), strconv.Quote(text)) {
				t.Errorf("Parse(%q) = %v, %v; want %q", text, got, err, want)
			}
		}
	}
}

func TestDirection(t *testing.T) {
	if got, err := dates.ParseFuture("30 days", now()); err != nil || !got.Equal(now().AddDate(0, 0, 30)) {
		t.Errorf("ParseFuture = %v, %v", got, err)
	}
	if got, err := dates.ParseAbsolute("yesterday", time.UTC); err == nil {
		t.Errorf("ParseAbsolute = %v", got)
	}
}

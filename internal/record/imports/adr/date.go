package adr

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/dates"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

var (
	// dayPattern finds a date among other words.
	dayPattern = pattern.Lazy(`(?i)\b(?:\d{4}[-/.](?:\d\d?|[a-z]{3,9})[-/.]\d\d?|\d\d?[-/.](?:\d\d?|[a-z]{3,9})[-/.]\d{4}|` +
		`\d\d?(?:st|nd|rd|th|\.)? (?:of )?` + monthName + `,? \d{4}|` + monthName + ` \d\d?(?:st|nd|rd|th)?,? \d{4})\b`)
	yearLastPattern = pattern.Lazy(`^(\d\d?)([-/.])(\d\d?)[-/.](\d{4})$`)
	nameDatePattern = pattern.Lazy(`^20\d\d-?[01]\d-?[0-3]\d\b`)
)

const monthName = `(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?`

// dateText returns what the record gives for its date: a field, the day on which
// it was accepted, its name, or the first day in its changelog.
func (d *document) dateText() string {
	fields := d.facts("date", "decision date", "date of decision", "date decided", "date accepted", "date approved",
		"approval date", "date created", "creation date", "created", "revdate")
	fields = lists.Filter(fields, func(text string) bool { return strings.ContainsAny(text, "0123456789") })
	return cmp.Or(cmp.Or(fields...), d.acceptedOn(), nameDatePattern().FindString(d.ownName), d.firstLogged())
}

func (d *document) acceptedOn() string {
	for _, l := range d.statusLines() {
		if firstVerdict(l.text) == accepted || firstVerdict(l.text) == provisional {
			first, _ := cutSentence(l.text)
			return dayPattern().FindString(first)
		}
	}
	return ""
}

// firstLogged reads a changelog in either direction.
func (d *document) firstLogged() string {
	days := dayPattern().FindAllString(proseOf(d.find(changelog)), -1)
	if len(days) == 0 {
		return ""
	}
	first, last := days[0], days[len(days)-1]
	if !dayIn(last).IsZero() && dayIn(last).Before(dayIn(first)) {
		return last
	}
	return first
}

// dayIn returns the first date in text, or zero.
func dayIn(text string) time.Time {
	day, _ := dates.ParseAbsolute(dayPattern().FindString(text), time.UTC) // zero on failure
	return day
}

func (c collection) setDate(r *Record, d *document) {
	text := d.date
	if text == "" {
		return
	}
	date, err := dates.ParseAbsolute(text, time.UTC)
	day := dayPattern().FindString(text)
	if err != nil && day != "" {
		text = c.inCommonOrder(day, d)
		date, err = dates.ParseAbsolute(text, time.UTC)
	}
	if err != nil {
		r.Warnings = append(r.Warnings, fmt.Sprintf("imported with the date of its commit: %v", err))
		return
	}
	r.Date, r.DayOnly = date, !strings.Contains(text, ":")
}

// inCommonOrder rewrites a date such as 02.10.2026 as YYYY-MM-DD, if the dates
// beside it that can be read only one way all agree on the order.
func (c collection) inCommonOrder(day string, d *document) string {
	m := yearLastPattern().FindStringSubmatch(day)
	if m == nil {
		return day
	}
	switch dayFirst, monthFirst := c.orders(d.series, m[2]); {
	case dayFirst == monthFirst:
		return day
	case dayFirst:
		return m[4] + "-" + m[3] + "-" + m[1]
	default:
		return m[4] + "-" + m[1] + "-" + m[3]
	}
}

func (c collection) orders(folder, separator string) (dayFirst, monthFirst bool) {
	for _, d := range c {
		m := yearLastPattern().FindStringSubmatch(dayPattern().FindString(d.date))
		if m != nil && m[2] == separator && d.series == folder {
			dayFirst = dayFirst || isPastDecember(m[1])
			monthFirst = monthFirst || isPastDecember(m[3])
		}
	}
	return dayFirst, monthFirst
}

func isPastDecember(digits string) bool {
	n, err := strconv.Atoi(digits)
	return err == nil && n > 12
}

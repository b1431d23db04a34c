package dates

import (
	"strconv"
	"strings"
	"time"

	"github.com/gitwhy/git-why/internal/text/pattern"
)

var lengthPattern = pattern.Lazy(`^(\d{1,5}|an? |one |two |three |four |five |six |seven |eight |nine |ten |eleven |twelve ) ?([a-z]+)(?:,? (?:and )?|$)`)

// relative reads a distance from now. direction serves if text gives none.
func relative(text string, now time.Time, direction int) (time.Time, bool) {
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	switch text {
	case "now":
		return now, true
	case "today":
		return today, true
	case "yesterday":
		return today.AddDate(0, 0, -1), true
	case "tomorrow":
		return today.AddDate(0, 0, 1), true
	}
	text, direction = cutDirection(strings.NewReplacer(".", " ", "_", " ").Replace(text), direction)
	if day, ok := weekday(strings.TrimPrefix(text, "1 ")); ok {
		days := (direction*int(day-now.Weekday())+13)%7 + 1
		return today.AddDate(0, 0, direction*days), true
	}
	for ok := text != ""; ok; {
		match := lengthPattern().FindStringSubmatch(text)
		if match == nil {
			break
		}
		now, ok = add(now, direction*count(match[1]), match[2])
		text = text[len(match[0]):]
		if ok && text == "" {
			return now, true
		}
	}
	return time.Time{}, false
}

func cutDirection(text string, direction int) (string, int) {
	first, afterFirst, _ := strings.Cut(text, " ")
	switch {
	case strings.HasSuffix(text, " ago"):
		return strings.TrimSuffix(text, " ago"), -1
	case strings.HasSuffix(text, " from now"):
		return strings.TrimSuffix(text, " from now"), +1
	case first == "in":
		return afterFirst, +1
	case first == "last":
		return "1 " + afterFirst, -1
	case first == "next":
		return "1 " + afterFirst, +1
	case strings.HasPrefix(text, "+"):
		return text[1:], +1
	case strings.HasPrefix(text, "-"):
		return text[1:], -1
	}
	return text, direction
}

func count(word string) int {
	if n, err := strconv.Atoi(word); err == nil {
		return n
	}
	for i, name := range strings.Fields("two three four five six seven eight nine ten eleven twelve") {
		if word == name+" " {
			return i + 2
		}
	}
	return 1
}

// add moves t by n units. A bare "m" could be minutes or months, and is refused.
func add(t time.Time, n int, unit string) (time.Time, bool) {
	switch strings.TrimSuffix(unit, "s") {
	case "", "sec", "second":
		return t.Add(time.Duration(n) * time.Second), true
	case "min", "minute":
		return t.Add(time.Duration(n) * time.Minute), true
	case "h", "hr", "hour":
		return t.Add(time.Duration(n) * time.Hour), true
	case "d", "day":
		return t.AddDate(0, 0, n), true
	case "w", "wk", "week":
		return t.AddDate(0, 0, 7*n), true
	case "mo", "month":
		return addMonths(t, n), true
	case "y", "yr", "year":
		return addMonths(t, 12*n), max(n, -n) < 1000
	}
	return t, false
}

// addMonths stops at the end of a shorter month.
func addMonths(t time.Time, n int) time.Time {
	moved := t.AddDate(0, n, 0)
	if moved.Day() != t.Day() {
		moved = moved.AddDate(0, 0, -moved.Day())
	}
	return moved
}

func weekday(word string) (time.Weekday, bool) {
	for day := time.Sunday; day <= time.Saturday; day++ {
		if abbreviates(word, day.String()) {
			return day, true
		}
	}
	return 0, false
}

func abbreviates(word, name string) bool {
	return len(word) >= 3 && strings.HasPrefix(strings.ToLower(name), word)
}

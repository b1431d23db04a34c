package dates

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gitwhy/git-why/internal/text/pattern"
)

// clockPattern finds a time of day, with the zone that follows it.
var clockPattern = pattern.Lazy(`(?:t|,? (?:at )?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?([ap]m)?( \d{4}\b)? ?(z|utc|gmt)? ?(?:([+-]\d\d):?(\d\d)?)?$`)

func absolute(text string, zone *time.Location) (time.Time, error) {
	if seconds, ok := strings.CutPrefix(text, "@"); ok && isNumber(seconds) && len(seconds) <= 11 {
		return time.Unix(int64(number(seconds)), 0).In(zone), nil
	}
	var c clock
	if m := clockPattern().FindStringSubmatch(text); m != nil {
		var ok bool
		if c, ok = readClock(m); !ok {
			return time.Time{}, errUnreadable
		}
		text = strings.TrimSuffix(text, m[0]) + m[5] // git puts the year after the time
	}
	year, month, day, err := calendarDay(dateWords(text))
	if err != nil {
		return time.Time{}, err
	}
	t := time.Date(year, time.Month(month), day, c.hour, c.minute, c.second, 0, cmp.Or(c.zone, zone))
	if noon := time.Date(year, time.Month(month), day, 12, 0, 0, 0, time.UTC); noon.Day() != day || int(noon.Month()) != month {
		return time.Time{}, errNoSuchDay
	}
	return t, nil
}

type clock struct {
	hour, minute, second int
	zone                 *time.Location
}

func readClock(m []string) (clock, bool) {
	c := clock{hour: number(m[1]), minute: number(m[2]), second: number(m[3])}
	ok := c.hour < 24 && c.minute < 60 && c.second < 60
	if m[4] != "" {
		ok = ok && c.hour <= 12
		c.hour %= 12
		if m[4] == "pm" {
			c.hour += 12
		}
	}
	if m[7] != "" {
		hours, minutes := number(m[7][1:]), number(m[8])
		c.zone, ok = time.FixedZone("", number(m[7][:1]+"1")*(hours*60+minutes)*60), ok && hours < 24 && minutes < 60
	} else if m[6] != "" {
		c.zone = time.UTC
	}
	return c, ok
}

// dateWords splits a date into its numbers and the name of its month.
func dateWords(text string) []string {
	if len(text) == len("20060102") && isNumber(text) {
		return []string{text[:4], text[4:6], text[6:]}
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ,-/.年月日년월일", r) })
	for i, word := range words {
		for _, ordinal := range []string{"st", "nd", "rd", "th"} {
			if n, ok := strings.CutSuffix(word, ordinal); ok && isNumber(n) {
				words[i] = n
			}
		}
	}
	return slices.DeleteFunc(words, func(word string) bool {
		_, isWeekday := weekday(word)
		return isWeekday || word == "of" || word == "the"
	})
}

// calendarDay wants all three parts, with four digits for the year.
func calendarDay(words []string) (year, month, day int, err error) {
	if len(words) != 3 {
		return 0, 0, 0, errUnreadable
	}
	a, b := words[1], words[2]
	yearFirst := len(words[0]) == 4 && isNumber(words[0])
	year = number(words[0])
	if !yearFirst {
		a, b, year = words[0], words[1], number(words[2])
	}
	switch x, y := number(a), number(b); {
	case year < 1000 || year > 9999:
	case monthNumber(a) > 0 && isNumber(b):
		return year, monthNumber(a), y, nil
	case monthNumber(b) > 0 && isNumber(a):
		return year, monthNumber(b), x, nil
	case !isNumber(a) || !isNumber(b):
	case yearFirst, x == y, y > 12:
		return year, x, y, nil
	case x > 12:
		return year, y, x, nil
	default:
		return 0, 0, 0, errAmbiguous
	}
	return 0, 0, 0, errUnreadable
}

func monthNumber(word string) int {
	for month := time.January; month <= time.December; month++ {
		if abbreviates(word, month.String()) {
			return int(month)
		}
	}
	return 0
}

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// number returns 0 for anything but a number.
func number(s string) int {
	n, err := strconv.Atoi(s)
	if err != nil {
		return 0
	}
	return n
}

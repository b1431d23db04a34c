package markdown

import (
	"errors"
	"fmt"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/paragraph"
)

// parseEntry reads a heading and the items of its list, without their bullets.
func parseEntry(heading string, items []string) (Entry, error) {
	var e Entry
	heading, _ = cutTag(heading)
	e.Text = unescape(heading)
	for _, item := range items {
		item, _ = cutTag(item)
		if err := e.set(item); err != nil {
			return e, err
		}
	}
	switch {
	case e.Text == "":
		return e, errors.New("it has no heading")
	case e.ID == "":
		return e, errors.New(`it has no "Recorded" line`)
	}
	return e, nil
}

func (e *Entry) set(item string) error {
	label, value, ok := cutLabel(item)
	if !ok {
		key, value := cutPair(item)
		e.Extra = append(e.Extra, decision.Field{Key: key, Value: value})
		return nil
	}
	switch key := strings.ToLower(label); key {
	case "recorded":
		return e.setRecorded(value)
	case "status":
		e.setStatus(value)
	case "files":
		return e.addFiles(parseCodes(value))
	case "globs":
		e.Globs = append(e.Globs, parseCodes(value)...)
	case "scope":
		e.Guessed = strings.EqualFold(value, "guessed")
	default:
		if !setBody(&e.Body, key, value) {
			e.Extra = append(e.Extra, decision.Field{Key: unescape(label), Value: unescape(value)})
		}
	}
	return nil
}

// cutLabel splits "**Label:** value", in either spelling of bold.
func cutLabel(item string) (label, value string, ok bool) {
	if !strings.HasPrefix(item, "**") && !strings.HasPrefix(item, "__") {
		return "", "", false
	}
	label, value, ok = strings.Cut(item[2:], item[:2])
	label, inside := strings.CutSuffix(label, ":")
	if !inside {
		value = strings.TrimPrefix(value, ":")
	}
	return label, strings.TrimLeft(value, " \t"), ok
}

// setBody reports whether key is a field of the body and value fits it.
func setBody(b *decision.Body, key, value string) bool {
	var err error
	switch key {
	case "because":
		b.Because = paragraph.Append(b.Because, unescape(value))
	case "link":
		b.Links = append(b.Links, parseLink(value))
	case "rejected":
		option, whyNot := cutPair(value)
		b.Rejected = append(b.Rejected, decision.Rejection{Option: option, WhyNot: whyNot})
	case "constraint":
		b.Constraints = append(b.Constraints, unescape(value))
	case "supersedes":
		b.Supersedes = append(b.Supersedes, parseCodes(value)...)
	case "retires":
		b.Retires = strings.Join(parseCodes(value), "")
	case "expires":
		b.Expires = unescape(value)
	case "agent":
		b.Agent = unescape(value)
	case "source":
		b.Source = unescape(value)
	case "revision":
		b.Revision, err = strconv.Atoi(value)
	case "version":
		b.Version, err = strconv.Atoi(value)
	default:
		return false
	}
	return err == nil
}

func (e *Entry) setStatus(value string) {
	switch word, because := cutPair(value); {
	case strings.EqualFold(word, "retired"):
		e.Retired, e.RetiredBecause = true, max(e.RetiredBecause, because)
	case strings.HasPrefix(strings.ToLower(word), "superseded"):
		e.SupersededBy = sortedSet(append(e.SupersededBy, parseCodes(value)...))
	}
}

func (e *Entry) addFiles(names []string) error {
	for _, name := range names {
		name = path.Clean(name)
		if name == ".." || strings.HasPrefix(name, "../") || path.IsAbs(name) {
			return fmt.Errorf("the path %q is outside the repository", name)
		}
		e.Files = append(e.Files, decision.File{Path: name})
	}
	return nil
}

// setRecorded reads "DATE by AUTHOR as `ID`".
func (e *Entry) setRecorded(value string) error {
	value = decision.Clean(value)
	date, rest, _ := strings.Cut(value, " by")
	at := strings.LastIndex(rest, " as `")
	ids := parseCodes(rest[max(at, 0):])
	if at < 0 || len(ids) != 1 {
		return errors.New(`its "Recorded" line does not end in an id`)
	}
	t, err := time.Parse(dateLayout, date)
	if err != nil {
		return fmt.Errorf("its date %q is not of the form %s", date, dateLayout)
	}
	if e.ID != "" && e.ID != ids[0] {
		return errors.New("it has two ids")
	}
	e.ID, e.Author, e.Date = ids[0], unescape(rest[:at]), t
	return nil
}

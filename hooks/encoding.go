package hooks

import (
	"context"
	"fmt"
	"strings"
	"unicode"

	"github.com/gitwhy/git-why/internal/sys/proc"
)

// inUTF8 applies edit, which speaks UTF-8, to a message in the given encoding.
func inUTF8(ctx context.Context, encoding, message string, edit func(string) (string, error)) (string, error) {
	if encoding == "" || strings.EqualFold(strings.ReplaceAll(encoding, "-", ""), "utf8") {
		return edit(message)
	}
	if strings.EqualFold(encoding, "latin-1") {
		encoding = "ISO-8859-1" // git knows this spelling, and iconv may not
	}
	text, err := convert(ctx, message, encoding, "UTF-8")
	if err != nil {
		return "", fmt.Errorf("cannot read the message in the commit encoding %q: %w", encoding, err)
	}
	edited, err := edit(text)
	if err != nil || edited == text {
		return message, err
	}
	encoded, err := convert(ctx, edited, "UTF-8", encoding)
	if err != nil {
		return "", fmt.Errorf("cannot write the trailers in the commit encoding %q: %w", encoding, err)
	}
	// Some versions of iconv put a substitute for what they cannot convert.
	if back, err := convert(ctx, encoded, encoding, "UTF-8"); err != nil || back != edited {
		return "", fmt.Errorf("cannot write the trailers in the commit encoding %q: it lacks some of their characters", encoding)
	}
	return encoded, nil
}

// convert leaves the work to iconv, which knows the same encodings by the same
// names as git does, and adds no tables to a program that every commit starts.
func convert(ctx context.Context, text, from, to string) (string, error) {
	const escape = 0x1b // shifts the ISO-2022 encodings out of ASCII
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII || r == escape }) {
		return text, nil
	}
	out, err := proc.Filter(ctx, []byte(text), "iconv", "-f", from, "-t", to)
	return string(out), err
}

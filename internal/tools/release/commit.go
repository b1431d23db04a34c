package main

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// commit is what a release is made from.
type commit struct {
	shortID string
	// date stands on every file.
	date time.Time
	// author is named as the maintainer of the packages.
	author string
	// tag is empty if the commit has none that looks like a version.
	tag string
}

func readHead() (commit, error) {
	out, err := output(nil, "git", "log", "-1", "--no-show-signature", "--format=%ct%n%h%n%aN <%aE>")
	if err != nil {
		return commit{}, err
	}
	fields := strings.Split(string(out), "\n")
	seconds, err := strconv.ParseInt(fields[0], 10, 64)
	if err != nil {
		return commit{}, err
	}
	tag, _ := output(nil, "git", "describe", "--tags", "--exact-match", "--match=v[0-9]*") // fails if there is none
	return commit{shortID: fields[1], date: time.Unix(seconds, 0).UTC(), author: fields[2], tag: strings.TrimSpace(string(tag))}, nil
}

// version returns the one that was asked for, or else the tag's, or else one
// made of the commit's date and id.
func (c commit) version(asked string) (string, error) {
	untagged := "0.0.0-" + c.date.Format("20060102150405") + ".g" + c.shortID
	version := cmp.Or(strings.TrimPrefix(asked, "v"), strings.TrimPrefix(c.tag, "v"), untagged)
	if !regexp.MustCompile(`^\d+\.\d+\.\d+(-[0-9A-Za-z.]+)?$`).MatchString(version) {
		return "", fmt.Errorf("version %q is not like 1.2.3 or 1.2.3-rc.1", version)
	}
	_, preRelease, found := strings.Cut(version, "-")
	if found && breaksSemver(preRelease) { // its packages would sort after the release's
		return "", fmt.Errorf("version %q has a leading zero or an empty part after its dash; write it like 1.2.3-rc.1", version)
	}
	return version, nil
}

// breaksSemver reports whether a part is empty, or a number with a leading zero.
func breaksSemver(parts string) bool {
	return regexp.MustCompile(`(^|[.-])(0\d+)?($|[.-])`).MatchString(parts)
}

package adr

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/text/pattern"
)

var (
	// numberPattern finds the number in "0007-queue", "ADR007" and "SHOP-ADR-Web-0007-queue".
	numberPattern = pattern.Lazy(`(?i)^(?:(?:[a-z]+[_-])*?(?:adr|dr|decision)[ _-]*(?:[a-z]+[_-])*?)?(\d+)(?:[ ._-]+|$)`)
	// templateNamePattern matches the words of a name that says no more than "template".
	templateNamePattern = pattern.Lazy(`^(?:(?:template|templates|skeleton|m?adrs?|0+|x+|n+|y+m+d+|yyyy|mm|dd|short|long|full|minimal|bare|simple|basic|default|new|lightweight|nygard|architecture|architectural|decisions?|records?|md|v?\d)(?: |$))+$`)
)

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

func hasIndexName(name string) bool {
	return slices.Contains([]string{"readme", "index", "toc"}, plain(stem(name)))
}

// ownPath is the path that bears a record's name: its file, or its folder in "0007-queue/README.md".
func ownPath(name string) string {
	if hasIndexName(name) {
		return path.Dir(name) + path.Ext(name)
	}
	return name
}

// OwnName returns the part of a record's path that stays when it moves to another folder.
func OwnName(name string) string { return stem(ownPath(name)) }

// Number returns the digits with which a record's name begins, or "".
func Number(name string) string {
	m := numberPattern().FindStringSubmatch(OwnName(name))
	if m == nil {
		return ""
	}
	return m[1]
}

// isNumbered reports whether a record has a number other than 0, which templates take.
func isNumbered(name string) bool { return strings.Trim(Number(name), "0") != "" }

// IsIndex reports whether name is that of a folder's index, or of its README.
func IsIndex(name string) bool { return hasIndexName(name) && Number(name) == "" }

// IsTemplate reports whether name is that of a template, unlike "0012-email-template.md".
func IsTemplate(name string) bool {
	own := plain(OwnName(name))
	isZero := Number(name) != "" && !isNumbered(name)
	hasWord := mentions(own, "template") || mentions(own, "skeleton")
	return hasWord && (isZero || templateNamePattern().MatchString(own)) || path.Base(path.Dir(name)) == "templates" && Number(name) == ""
}

func titleFromName(name string) string {
	title := numberPattern().ReplaceAllString(nameDatePattern().ReplaceAllString(OwnName(name), "0"), "")
	return cmp.Or(strings.NewReplacer("-", " ", "_", " ").Replace(title), stem(name))
}

// folderStatus returns the name of a record's folder if that is a status, as "rejected" is.
func folderStatus(name string) string {
	folder := path.Base(path.Dir(ownPath(name)))
	if !isStatus(folder) {
		return ""
	}
	return folder
}

// series returns the folder within which a record's number is its own.
func series(name string) string {
	folder := path.Dir(ownPath(name))
	if folderStatus(name) != "" {
		return path.Dir(folder)
	}
	return folder
}

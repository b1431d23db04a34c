package peers

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/decision"
)

// isTelling reports whether key can make a record of a block.
func isTelling(key string) bool {
	switch key {
	case "Record-Id", "Ruled-out", "Limit", "Warn", "Supersedes", "Follows", "Blast", "Undo", "Certainty", "CommitLore-Version":
		return true
	}
	return len(key) == len("Lore-id") && strings.EqualFold(key, "Lore-id")
}

// marksCommitLore reports whether f makes a record of a block without an id.
// Keys that other tools write too, such as Gerrit's "Verified", do not.
func marksCommitLore(f decision.Field) bool {
	switch f.Key {
	case "Ruled-out", "Limit", "Warn", "CommitLore-Version":
		return f.Value != ""
	case "Supersedes", "Follows":
		return slices.ContainsFunc(ids(f.Value), isRecordID)
	case "Blast":
		return f.Value == "local" || f.Value == "module" || f.Value == "system"
	case "Undo":
		return f.Value == "easy" || f.Value == "costly" || f.Value == "permanent"
	case "Certainty":
		return f.Value == "firm" || f.Value == "tentative" || f.Value == "guess"
	}
	return false
}

// isDetail reports whether key belongs to a record but has no field of ours.
func isDetail(key string) bool {
	switch key {
	case "Warn", "Follows", "Verified", "Unverified", "Evidence", "Directive", "Depends-on", "Related", "Tested", "Not-tested":
		return true
	}
	return isSingle(key) || strings.HasPrefix(key, "X-")
}

func isSingle(key string) bool {
	switch key {
	case "Blast", "Undo", "Certainty", "Provenance", "Confidence", "Scope-risk", "Reversibility":
		return true
	}
	return false
}

// ids returns the words of value that are ids of either tool.
func ids(value string) []string {
	words := strings.FieldsFunc(strings.ToLower(value), func(r rune) bool { return r == ' ' || r == ',' })
	return slices.DeleteFunc(words, func(word string) bool { return !isRecordID(word) && !isLoreID(word) })
}

func isRecordID(s string) bool {
	rest, ok := strings.CutPrefix(s, "r-")
	return ok && len(rest) >= 6 && len(s) <= 128 && strings.Trim(rest, "0123456789abcdefghijklmnopqrstuvwxyz") == ""
}

func isLoreID(s string) bool { return len(s) == 8 && strings.Trim(s, "0123456789abcdef") == "" }

func isKey(s string) bool {
	for i := range len(s) {
		if !isKeyByte(s[i]) {
			return false
		}
	}
	return s != ""
}

func isKeyByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '-'
}

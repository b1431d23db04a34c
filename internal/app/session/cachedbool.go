package session

import (
	"os"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/atomicfile"
)

// CachedBool keeps in the cache the last answer to a costly question of yes or no.
// It holds for what was given and for any of its keys. Damage is a miss.
type CachedBool struct{ File, Given string }

func (v CachedBool) line(key string, yes bool) string {
	return v.Given + " " + key + " " + strconv.FormatBool(yes) + "\n"
}

func (v CachedBool) Remember(yes bool, keys ...string) {
	var lines []byte
	for _, key := range keys {
		lines = append(lines, v.line(key, yes)...)
	}
	_ = atomicfile.WriteUnsynced(v.File, lines, 0o666) // it is only a cache
}

func (v CachedBool) Recall(key string) (yes, known bool) {
	data, _ := os.ReadFile(v.File) // no file, no verdict
	yes = strings.Contains(string(data), v.line(key, true))
	return yes, yes || strings.Contains(string(data), v.line(key, false))
}

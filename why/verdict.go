package why

import (
	"os"
	"strconv"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/atomicfile"
)

// verdict keeps in the cache the last answer to a costly question of yes or no.
// It holds for what was given and for any of its keys. Damage is a miss.
type verdict struct{ file, given string }

func (v verdict) line(key string, yes bool) string {
	return v.given + " " + key + " " + strconv.FormatBool(yes) + "\n"
}

func (v verdict) remember(yes bool, keys ...string) {
	var lines []byte
	for _, key := range keys {
		lines = append(lines, v.line(key, yes)...)
	}
	_ = atomicfile.WriteUnsynced(v.file, lines, 0o666) // it is only a cache
}

func (v verdict) recall(key string) (yes, known bool) {
	data, _ := os.ReadFile(v.file) // no file, no verdict
	yes = strings.Contains(string(data), v.line(key, true))
	return yes, yes || strings.Contains(string(data), v.line(key, false))
}

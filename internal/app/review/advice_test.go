package review

import (
	"strings"
	"testing"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/lines/compare"
)

func TestSightings(t *testing.T) {
	const none, plain = "", "seen"
	for _, c := range []struct{ option, path, added, want string }{
		{"Redis", "own.py", "import redis", plain},
		{"exponential back-off", "own.py", "wait = ExponentialBackOff()", plain},
		{"using a connection pool", "own.py", "db = connect(\n  pool_size=4)", plain},
		{"Redis", "other.py", "import redis", "seen unless Redis"},
		{"Redis", "requirements.txt", "redis==5.0", "seen unless Redis"},
		{"keep sessions in a Redis cluster", "own.py", "import redis", "seen unless Redis"},
		{"a connection pool", "other.py", "connection_pool = 1", none},
		{"a connection pool", "own.py", "pool = Pool()", none},
		{"Redis", "own.py", "x = 1  # not Redis", none},
		{"Redis", "own.py", "\"\"\"\nRedis was ruled out.\n\"\"\"", none},
		{"Redis", "own.py", `fail("we do not support Redis")`, none},
		{"Redis", "own.py", "redistribute()", none},
		{"Redis", "own.md", "Redis", none},
		{"Redis", "own_test.py", "import redis", none},
		{"a queue", "own.py", "second = Queue()", none},     // the file had one already
		{"fixed delay", "own.py", "fixed_delay = 2", none},  // it is what was chosen
		{"no timeout", "own.py", "timeout = 5", none},       // the opposite of the option
		{"dropping the lock", "own.py", "drop(lock)", none}, // not for a new line to show
		{"marking it OBSOLETE", "other.py", `state = "OBSOLETE"`, none},
		{"treating Windows as supported once the installer lands", "own.yml", "os: windows", none},
		{"a connection pool", "any.py", "connection_pool = 1", plain},
		{"a table", "own.py", "table = 1", plain},
		{"a table", "any.py", "table = 1", none},
		{"1.0.0", "own.py", `version = "1.0.0"`, none},
		{"Redis instead of files", "own.py", "import redis", plain},
	} {
		const old = "first = Queue()\n"
		file := func(text string) *compare.File { return &compare.File{Path: c.path, Lines: strings.Split(text, "\n")} }
		o := option{signs: signs(c.option, &decision.Body{Text: "Retry with a fixed delay"})}
		bears := map[string]bearing{"own": direct, "any": projectWide}[c.path[:3]]
		got := none
		if s, ok := watch(file(old), file(old+c.added), mayMention([]option{o})).sight(o.signs, bears); ok && isCode(c.path) {
			got = strings.TrimSuffix("seen unless "+s.unless, " unless ")
		}
		if got != c.want {
			t.Errorf("%q in %s, %q: got %q, want %q", c.option, c.path, c.added, got, c.want)
		}
	}
}

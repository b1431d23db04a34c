package review_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/app/review"
	"github.com/gitwhy/git-why/internal/lines/source"
)

func file(path, old, current string) *review.File {
	return &review.File{OldPath: path, Path: path, Old: source.Split([]byte(old)), New: source.Split([]byte(current))}
}

const charge = `def charge(card, amount):
    # Three tries are what the gateway
    # allows in one second.
    receipt = send(card, amount, mode='fast')
    return receipt.total + fee(amount)

LIMIT = 10
`

func TestLostLines(t *testing.T) {
	for _, c := range []struct{ name, old, replacement, elsewhere, want string }{
		{"edited", "10", "100", "", "[7]"},
		{"deleted", "LIMIT = 10\n", "", "", "[7]"},
		{"commented out", "LIMIT", "# LIMIT", "", "[7]"},
		{"regrouped", "receipt.total + fee(amount)", "(receipt.total + fee)(amount)", "", "[5]"},
		{"wrapped and edited", "amount, mode='fast')", "\n  amount, mode='slow')", "", "[4]"},
		{"added to", "LIMIT", "FLOOR = 1\nLIMIT", "", "[]"},
		{"indented", "    ", "\t", "", "[]"},
		{"CRLF", "\n", "\r\n", "", "[]"},
		{"quotes", "'", `"`, "", "[]"},
		{"wrapped", "send(card, amount, mode='fast')", "send(\n  card,\n  amount,\n  mode=\"fast\",\n)", "", "[]"},
		{"wrapped in brackets", "receipt.total + fee(amount)", "(\n  receipt.total\n  + fee(amount)\n)", "", "[]"},
		{"comment refilled", "gateway\n    # allows in", "gateway allows\n    # in", "", "[]"},
		{"moved up", charge, "LIMIT = 10\n" + strings.TrimSuffix(charge, "LIMIT = 10\n"), "", "[]"},
		{"moved out", charge, "", "import os\n" + charge, "[]"},
		{"moved out and wrapped", charge, "", strings.Replace(charge, "send(", "send(\n", 1), "[]"},
		{"moved out and edited", charge, "", strings.Replace(charge, "fast", "slow", 1), "[4]"},
	} {
		f := file("a.py", charge, strings.ReplaceAll(charge, c.old, c.replacement))
		review.Compare([]*review.File{f, file("b.py", "", c.elsewhere)})
		if got := fmt.Sprint(f.Lost); got != c.want {
			t.Errorf("%s: lost %s, want %s", c.name, got, c.want)
		}
	}
}

func TestFormattersOfOneLanguage(t *testing.T) {
	for _, c := range []struct{ path, old, current, want string }{
		{"a.ts", "ids.map((id) => load(id));", "ids.map(id => load(id))", "[]"},
		{"a.ts", "ids.map((id) => load(id));", "ids.map(id => drop(id))", "[1]"},
		{"a.js", "send({'mode': fast})", "send({ mode: fast })", "[]"},
		{"a.py", "send({'mode': fast})", "send({ mode: fast })", "[1]"},
		{"a.md", "* Tries *three* times\n\n|-|-|", "- Tries _three_\n  times\n\n| --- | --- |", "[]"},
		{"a.md", "* Tries three times", "- Tries four times", "[1]"},
		{"a.py", "* rate", "- rate", "[1]"},
	} {
		f := file(c.path, c.old, c.current)
		review.Compare([]*review.File{f})
		if got := fmt.Sprint(f.Lost); got != c.want {
			t.Errorf("%s, %q to %q: lost %s, want %s", c.path, c.old, c.current, got, c.want)
		}
	}
}

func TestNewLine(t *testing.T) {
	f := file("a", "a\nb\nc\nd\ne\nf\n", "new\na\nB\nC\ne\n")
	review.Compare([]*review.File{f})
	for old, want := range map[int]int{2: 3, 3: 4, 4: 4, 6: 5} {
		if got := f.NewLine(old); got != want {
			t.Errorf("NewLine(%d) = %d, want %d", old, got, want)
		}
	}
}

func bearing(f *review.File) review.Bearing {
	return map[string]review.Bearing{"own": review.Direct, "any": review.ProjectWide}[f.Path[:3]]
}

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
		files := []*review.File{file(c.path, old, old+c.added)}
		review.Compare(files)
		body := &decision.Body{Text: "Retry with a fixed delay", Rejected: []decision.Rejection{{Option: c.option}}}
		got := none
		for _, s := range review.NewLookout(files).Sight(body, bearing) {
			got = strings.TrimSuffix("seen unless "+s.Unless, " unless ")
		}
		if got != c.want {
			t.Errorf("%q in %s, %q: got %q, want %q", c.option, c.path, c.added, got, c.want)
		}
	}
}

package compare

import (
	"flag"
	"os"
	"testing"

	"github.com/gitwhy/git-why/internal/git/gittest"
)

// Match returns a link for each line of current.
func Match(old, current []string) []Link {
	c := Files(&File{Lines: old}, &File{Lines: current})
	links := make([]Link, len(current))
	for i := range links {
		links[i] = c.Link(i + 1)
	}
	return links
}

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line may still choose another
	os.Exit(gittest.Main(m))
}

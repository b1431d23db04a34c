package compare

import (
	"flag"
	"os"
	"testing"

	"github.com/gitwhy/git-why/internal/git/gittest"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line may still choose another
	os.Exit(gittest.Main(m))
}

package trace

import (
	"os"
	"testing"

	"github.com/gitwhy/git-why/internal/git/gittest"
)

func TestMain(m *testing.M) {
	os.Exit(gittest.Main(m))
}

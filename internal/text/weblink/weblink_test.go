package weblink_test

import (
	"testing"

	"github.com/gitwhy/git-why/internal/text/weblink"
)

func TestIsSafe(t *testing.T) {
	for link, want := range map[string]bool{
		"https://example.com/a_(b)?c=1&d#e": true, "HTTP://example.com:8080/日本": true,
		"javascript:alert(1)": false, "command:run": false, "file:///etc/hosts": false, "SHOP-41": false, "https:///": false,
		"https://example.com@example.org": false, "https://example.com/a b": false, "https://example.com/>x": false,
		"https://example.com/\u200b": false, `https://example.com\.example.org`: false,
	} {
		if got := weblink.IsSafe(link); got != want {
			t.Errorf("IsSafe(%q) = %t", link, got)
		}
	}
}

package forge

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gitwhy/git-why/gitx"
)

func TestRequestAddress(t *testing.T) {
	for _, c := range [][3]string{
		{"git@github.com:shop/pay.git", Auto, "https://github.com/shop/pay/pull/7"},
		{"https://dev:hunter2@GitHub.com/shop/pay/?token=hunter2#x", Auto, "https://github.com/shop/pay/pull/7"},
		{"ssh://git@ssh.github.com:443/shop/pay.git", GitLab, "https://github.com/shop/pay/pull/7"},
		{"git@gitlab.com:shop/money/pay.git", Auto, "https://gitlab.com/shop/money/pay/-/merge_requests/7"},
		{"https://codeberg.org/shop/pay", Auto, "https://codeberg.org/shop/pay/pulls/7"},
		{"git@bitbucket.org:shop/pay.git", Auto, "https://bitbucket.org/shop/pay/pull-requests/7"},
		{"http://dev:hunter2@example.com:3000/shop/pay.git", Gitea, "http://example.com:3000/shop/pay/pulls/7"},
		{"ssh://git@example.com:2222/shop/pay.git", GitHub, "https://example.com/shop/pay/pull/7"},
		{"https://example.com/scm/shop/pay.git", Bitbucket, "https://example.com/projects/shop/repos/pay/pull-requests/7"},
		{"git@example.com:shop/pay.git", Auto, ""},
		{"git@github.com:shop/pay.git", Off, ""},
		{"/srv/shop/pay.git", GitHub, ""},
		{"file:///srv/shop/pay.git", GitHub, ""},
		{`C:\shop\pay`, GitHub, ""},
		{"", GitHub, ""},
	} {
		if got := At(c[0], c[1]).Request("", 7); got != c[2] {
			t.Errorf("%q as %s gives %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestOtherPages(t *testing.T) {
	site := At("git@gitlab.com:shop/pay.git", Auto)
	got := []string{site.Commit("abc"), site.Issue("", 7), site.Issue("shop/core", 7)}
	want := []string{"https://gitlab.com/shop/pay/-/commit/abc", "https://gitlab.com/shop/pay/-/issues/7", "https://gitlab.com/shop/core/-/issues/7"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAForkLeadsToItsUpstream(t *testing.T) {
	config := gitx.Config{"remote.origin.url": {"git@github.com:dev/pay.git"}, "remote.upstream.url": {"git@github.com:shop/pay.git"}}
	if got := Of(config, "main", Auto).Issue("", 7); got != "https://github.com/shop/pay/issues/7" {
		t.Errorf("the issue is at %q", got)
	}
	if got := Of(gitx.Config{}, "main", GitHub); got != (Site{}) {
		t.Errorf("without a remote the site is %+v", got)
	}
}

func TestFileAddress(t *testing.T) {
	for _, c := range []struct {
		remote, path string
		from, to     int
		want         string
	}{
		{"git@github.com:shop/pay.git", "src/a #1?.go", 3, 5, "https://github.com/shop/pay/blob/abc/src/a%20%231%3F.go#L3-L5"},
		{"git@github.com:shop/pay.git", "README.MD", 3, 5, "https://github.com/shop/pay/blob/abc/README.MD?plain=1#L3-L5"},
		{"git@gitlab.com:shop/pay.git", "a.go", 3, 5, "https://gitlab.com/shop/pay/-/blob/abc/a.go#L3-5"},
		{"git@codeberg.org:shop/pay.git", "docs", 0, 0, "https://codeberg.org/shop/pay/src/commit/abc/docs"},
		{"git@bitbucket.org:shop/pay.git", "a.go", 3, 5, "https://bitbucket.org/shop/pay/src/abc/a.go#lines-3:5"},
		{"https://example.com/scm/shop/pay.git", "a.go", 3, 5, "https://example.com/projects/shop/repos/pay/browse/a.go?at=abc#3-5"},
		{"/srv/shop/pay.git", "a.go", 3, 5, ""},
	} {
		if got := At(c.remote, Bitbucket).File("abc", c.path, c.from, c.to); got != c.want {
			t.Errorf("%s at %s gives %q, want %q", c.path, c.remote, got, c.want)
		}
	}
}

func TestName(t *testing.T) {
	for _, location := range []string{
		"git@github.com:shop/pay.git", "host:pay", "https://dev:hunter2@example.com/shop/pay/?token=hunter2", "/srv/pay/.git", `C:\shop\pay\.git`, "../pay.git/",
	} {
		if got := Name(location); got != "pay" {
			t.Errorf("%q is called %q", location, got)
		}
	}
}

package proc

import (
	"strings"
	"testing"
)

func TestFlagsOfGit(t *testing.T) {
	flags := map[string]flag{"push": dryRunFlag, "commit": noVerifyFlag}
	for line, want := range map[string]bool{
		"git push origin main":                      false,
		"git push --dry-run":                        true,
		"/usr/lib/git-core/git-push origin --dry":   true,
		"git -C commit -c a=b --no-pager push -fnu": true,
		"git push -n --no-dry-run":                  false,
		"git push --delete origin n":                false,
		"git push -o -n":                            false,
		"git push -onotify":                         false,
		"git push --push-option --dry-run":          false,
		"git push origin -- -n":                     false,
		"git commit -anm text":                      true,
		"git commit -m text --no-verify":            true,
		"git commit -n --verify":                    false,
		"git commit -m -n":                          false,
		"git commit -mnew -uno --no-verbose":        false,
		"git commit -S -n":                          true,
	} {
		name, args := gitCommand(strings.Fields(line))
		if f, known := flags[name]; !known || f.setIn(args) != want {
			t.Errorf("%q was read as %q, and should give %v", line, name, want)
		}
	}
	if name, _ := gitCommand([]string{"sh", "push"}); name != "" {
		t.Errorf("a shell was taken for git %s", name)
	}
}

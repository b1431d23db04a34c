package agent

import "testing"

func TestPathsOnWindows(t *testing.T) {
	for path, want := range map[string]string{
		"src/a.go": `D:\work\src\a.go`, "c:/x/a.go": `c:\x\a.go`, "/c/x/a.go": `c:\x\a.go`, "/c": `c:\`, `\other\a.go`: `D:\other\a.go`,
	} {
		if got := resolve(`D:\work`, path); got != want {
			t.Errorf("%s gave %s, want %s", path, got, want)
		}
	}
}

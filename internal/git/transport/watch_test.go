package transport

import (
	"strings"
	"testing"
)

func TestReadUpdate(t *testing.T) {
	const deletion, tag, branch = "(delete) 0000 refs/heads/old aaaa\n", "v1 bbbb refs/tags/v1 0000\n", "main@{2 days ago} cccc refs/heads/main dddd\r\n"
	for input, want := range map[string]Update{
		"":                      {},
		deletion:                {},
		deletion + tag:          {"refs/tags/v1", "bbbb"},
		tag + branch + tag:      {"refs/heads/main", "cccc"},
		branch + deletion + "x": {"refs/heads/main", "cccc"},
	} {
		if got, found := ReadUpdate(strings.NewReader(input)); got != want || found != (want != Update{}) {
			t.Errorf("%q gave %v, %v", input, got, found)
		}
	}
}

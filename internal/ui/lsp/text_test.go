package lsp

import (
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"testing"
)

func TestApply(t *testing.T) {
	const before = "a😀é\r\nb\rc\n"
	for want, at := range map[text]*span{
		"X":              nil,
		"a😀X\r\nb\rc\n":  {position{0, 3}, position{0, 4}},
		"a😀éX\r\nb\rc\n": {position{0, 99}, position{0, 99}},
		"aXb\rc\n":       {position{0, 1}, position{1, 0}},
		"a😀é\r\nb\rX\n":  {position{2, 0}, position{2, 1}},
		"a😀é\r\nb\rc\nX": {position{3, 0}, position{9, 9}},
		"a😀é\r\nXb\rc\n": {position{1, 0}, position{0, 0}},
	} {
		equal(t, text(before).apply(change{at, "X"}), want)
	}
}

func TestGitEndsNoLineAtALoneCarriageReturn(t *testing.T) {
	var numbers []int
	for l := range text("a\r\nb\rc\nd").lines() {
		numbers = append(numbers, l.number)
	}
	equal(t, numbers, []int{1, 2, 2, 3})
}

func TestFilePath(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("these paths have no drive")
	}
	for uri, want := range map[string]string{
		"file:///no/a%20b%3A.go":   "/no/a b:.go",
		"file:/no/a.go":            "/no/a.go",
		"FILE://localhost/no/a.go": "/no/a.go",
		"file:///no/100%?#.go":     "/no/100%?#.go",
		"file://host/no/a.go":      "",
		"fugitive:///no/a.go":      "",
	} {
		got, _ := filePath(uri)
		equal(t, filepath.ToSlash(got), want)
	}
}

func TestManyChangesAtOnceGiveWhatEachAloneDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	some := func(most int) (s string) {
		for range random.IntN(most) {
			s += []string{"a", "😀", "\n", "\r", "\r\n"}[random.IntN(5)]
		}
		return s
	}
	for range 2000 {
		before := text(some(20))
		want, changes := before, []change{}
		for range 4 {
			at := span{position{random.IntN(9), random.IntN(4)}, position{random.IntN(9), random.IntN(4)}}
			changes = append(changes, change{&at, some(4)})
			from := want.offset(at.Start)
			want = want[:from] + text(changes[len(changes)-1].Text) + want[max(from, want.offset(at.End)):]
		}
		equal(t, before.apply(changes...), want)
	}
}

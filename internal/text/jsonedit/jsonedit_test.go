package jsonedit

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestAddFollowsTheLayout(t *testing.T) {
	for before, want := range map[string]string{
		"{\n\t\"a\": 1\n}\n":         "{\n\t\"a\": 1,\n\t\"k\": [\n\t\t7\n\t]\n}\n",
		"{\r\n \"a\": 1 // c\r\n}":   "{\r\n \"a\": 1, // c\r\n \"k\": [\r\n  7\r\n ]\r\n}",
		`{ "a": 1 }`:                 `{ "a": 1, "k": [7] }`,
		`{"a": 1,}`:                  `{"a": 1, "k": [7],}`,
		`{"k": [1], "k": [2]}`:       `{"k": [1], "k": [2, 7]}`,
		"{\n  \"k\": []\n}":          "{\n  \"k\": [\n    7\n\n  ]\n}",
		"{\n  \"k\": [ // c\n  ]\n}": "{\n  \"k\": [ // c\n    7\n  ]\n}",
	} {
		d, err := Parse([]byte(before))
		if err == nil {
			err = d.Append(Path{"k"}, "7")
		}
		if got := string(d.Bytes()); err != nil || got != want {
			t.Errorf("%q became %q (%v), want %q", before, got, err, want)
		}
	}
}

func TestDeleteKeepsComments(t *testing.T) {
	for before, want := range map[string]string{
		"{\"a\": 1, // c\n\"k\": 2}": "{\"a\": 1 // c\n}",
		"{\n// c\n\"k\": 2\n}":       "{\n// c\n}",
		"// c\n{\"k\": 2}\n":         "// c\n{}\n",
	} {
		d, err := Parse([]byte(before))
		if err == nil {
			err = d.Delete(Path{"k"})
		}
		if got := string(d.Bytes()); err != nil || got != want {
			t.Errorf("%q became %q (%v), want %q", before, got, err, want)
		}
	}
}

func TestReplaceTouchesOneValue(t *testing.T) {
	for before, want := range map[string]string{
		"{\"a\": 1, \"k\": /* c */ [\n2] // d\n}": "{\"a\": 1, \"k\": /* c */ 7 // d\n}",
		`{"a": 1}`: `{"a": 1}`,
	} {
		d, err := Parse([]byte(before))
		if err == nil {
			err = d.Replace(Path{"k"}, "7")
		}
		if got := string(d.Bytes()); err != nil || got != want {
			t.Errorf("%q became %q (%v), want %q", before, got, err, want)
		}
	}
}

// writer draws JSON texts in every layout.
type writer struct {
	t   *rapid.T
	eol string
}

func (w writer) pick(options ...string) string {
	return strings.NewReplacer("\r\n", w.eol, "\n", w.eol).Replace(rapid.SampledFrom(options).Draw(w.t, "text"))
}

func (w writer) gap() string {
	return w.pick("", "", " ", "\n", "\n  ", "\n\n\t", " \n", " // c\n", " /* c */")
}

func (w writer) container(brackets string, items []string) string {
	items = items[:rapid.IntRange(0, len(items)).Draw(w.t, "items")]
	for i := range items {
		items[i] = w.gap() + items[i]
	}
	text := strings.Join(items, w.pick(",", " ,"))
	if text != "" {
		text += w.pick("", "", ",")
	}
	return brackets[:1] + text + w.gap() + brackets[1:]
}

func (w writer) file() []byte {
	inner := w.container("{}", []string{`"list": ` + w.container("[]", []string{"1", `"]"`}), `"x":null`})
	root := w.gap() + w.container("{}", []string{`"in":` + inner, `"y": {}`}) + w.gap()
	if text := w.pick(root, root, root, root, "\ufeff"+root, "", "\n", "\ufeff", "none"); text != "none" {
		return append([]byte{}, text...)
	}
	return nil
}

func TestDeleteUndoesAdd(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		must := func(err error) {
			if err != nil {
				t.Fatal(err)
			}
		}
		before := writer{t, rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "eol")}.file()
		d, err := Parse(before)
		must(err)
		list := Path{"in", "list"}
		added := []Path{{"in", "new", "deep"}, {"top"}}
		for _, path := range added {
			must(d.Add(path, `{"v": [1]}`))
		}
		for range 2 {
			added = append(added, append(list, strconv.Itoa(d.Len(list))))
			must(d.Append(list, `{"v": [1]}`))
		}
		d, err = Parse(d.Bytes())
		must(err)
		for _, path := range slices.Backward(added) {
			if got := Get[[]int](d, append(path, "v")); !slices.Equal(got, []int{1}) {
				t.Fatalf("%v is %v in %s", path, got, d.Bytes())
			}
			must(d.Delete(path))
		}
		if !cmp.Equal(before, d.Bytes()) {
			t.Fatalf("%q became %q", before, d.Bytes())
		}
	})
}

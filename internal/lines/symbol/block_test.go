package symbol

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestBlocks(t *testing.T) {
	for _, c := range []struct {
		path, text string
		want       []Block
	}{
		{"a.go", "const n = 1\n\n// Close ends it.\nfunc (f *File) Close() error {\n\tif done(f) {\n\t}\n}\nfunc one() { two() }",
			[]Block{{"File.Close", 3, 4, 7, 0}, {"one", 8, 8, 8, 0}}},
		{"a.py", "class A:\n    @cached\n    def b(self):\n        return c(1)\n\ndef d():\n    pass",
			[]Block{{"A", 1, 1, 4, 0}, {"b", 2, 3, 4, 1}, {"d", 6, 6, 7, 0}}},
		{"a.js", "export const pay = async (card) => {\n  await charge(card)\n}", []Block{{"pay", 1, 1, 3, 0}}},
		{"a.yml", "web:\n  image: nginx\n  ports:\n    - 80", []Block{{"web", 1, 1, 4, 0}, {"ports", 3, 3, 4, 1}}},
		{"a.md", "def a():\n    pass", nil},
	} {
		if diff := cmp.Diff(c.want, Blocks(strings.Split(c.text, "\n"), c.path)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.path, diff)
		}
	}
}

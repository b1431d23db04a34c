package cli

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/gitwhy/git-why/why"
)

func TestEveryKeyIsDocumented(t *testing.T) {
	doc, err := os.ReadFile(filepath.Join("..", "..", "..", "docs", "json.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, answer := range []any{
		why.Explanation{}, why.Blame{}, why.Brief{}, why.Status{}, why.Synced{},
		why.Event{}, why.SetupReport{}, why.Review{}, why.ImportReport{}, why.SearchResult{},
	} {
		for _, key := range jsonKeys(reflect.TypeOf(answer)) {
			if !strings.Contains(string(doc), "`"+key+"`") {
				t.Errorf("docs/json.md lacks the key %q of %T", key, answer)
			}
		}
	}
}

func jsonKeys(t reflect.Type) (keys []string) {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice:
		return jsonKeys(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if key != "" && key != "-" {
				keys = append(keys, key)
			}
			if field.IsExported() {
				keys = append(keys, jsonKeys(field.Type)...)
			}
		}
	}
	return keys
}

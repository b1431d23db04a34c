package cache

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func text(s *string) func(*Codec) { return func(c *Codec) { c.Text(s) } }

func TestFileAnswersOnlyWholeAndForItsKey(t *testing.T) {
	file := File(filepath.Join(t.TempDir(), "new", "value"))
	if err := file.Put("key", text(new("value"))); err != nil {
		t.Fatal(err)
	}
	var got string
	if file.Get("other", text(&got)) || !file.Get("key", text(&got)) || got != "value" {
		t.Fatalf("got %q", got)
	}
	whole, _ := os.ReadFile(string(file))
	for at := range whole {
		flipped := slices.Clone(whole)
		flipped[at] ^= 1
		for _, data := range [][]byte{flipped, whole[:at]} {
			if err := os.WriteFile(string(file), data, 0o600); err != nil {
				t.Fatal(err)
			}
			if file.Get("key", text(&got)) {
				t.Errorf("damage at byte %d went unnoticed", at)
			}
		}
	}
}

func TestFolderKeepsTheNewest(t *testing.T) {
	folder, keys := Folder(t.TempDir()), []string{"a", "b", "c", "d"}
	for i, key := range keys {
		folder.Put(key, text(&key))
		file, _ := folder.file(key)
		if err := os.Chtimes(string(file), time.Time{}, time.Unix(int64(1e9+i), 0)); err != nil {
			t.Fatal(err)
		}
	}
	size := newestFirst(string(folder), "", "")[0].Size()
	for _, test := range []struct {
		files int
		bytes int64
		want  []string
	}{{9, 9 * size, keys}, {3, 9 * size, keys[1:]}, {9, 2 * size, keys[2:]}} {
		folder.trim(test.files, test.bytes)
		var kept []string
		for _, key := range keys {
			if value := ""; folder.Get(key, text(&value)) {
				kept = append(kept, value)
			}
		}
		if diff := cmp.Diff(test.want, kept); diff != "" {
			t.Errorf("%d files, %d bytes (-want +got):\n%s", test.files, test.bytes, diff)
		}
	}
}

func TestBoolHoldsForAnyOfItsKeys(t *testing.T) {
	file := filepath.Join(t.TempDir(), "answer")
	Bool{file, "given"}.Put(true, "one", "two")
	for _, test := range []struct {
		given, key string
		want       bool
	}{{"given", "one", true}, {"given", "two", true}, {"given", "three", false}, {"other", "one", false}} {
		if yes, known := (Bool{file, test.given}).Get(test.key); yes != test.want || known != test.want {
			t.Errorf("%s, %s: got %v, known: %v", test.given, test.key, yes, known)
		}
	}
}

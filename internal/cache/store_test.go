package cache

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

func TestStoreBehavesAsASortedMap(t *testing.T) {
	dir := t.TempDir()
	key := rapid.StringMatching(`[a-c]{1,3}`)
	rapid.Check(t, func(t *rapid.T) {
		Discard(dir)
		s, model := New(), map[string]string{}
		defer func() { s.Close() }()
		t.Repeat(map[string]func(*rapid.T){
			"set": func(t *rapid.T) {
				k, v := key.Draw(t, "key"), strings.Repeat("v", rapid.SampledFrom([]int{0, 1, 2, 3000}).Draw(t, "size"))
				if s.Set(k, v); v == "" {
					delete(model, k)
				} else {
					model[k] = v
				}
			},
			"compact": func(t *rapid.T) {
				if err := s.Compact(dir); err != nil {
					t.Fatal(err)
				}
			},
			"reload": func(t *rapid.T) {
				if err := s.Save(dir, "main"); err != nil {
					t.Fatal(err)
				}
				s.Close()
				s = Load(dir, "main")
			},
			"": func(t *rapid.T) {
				prefix := key.Draw(t, "probe")
				var got []string
				for rest, value := range s.Scan(prefix[1:]) {
					if got = append(got, prefix[1:]+rest); value != model[prefix[1:]+rest] {
						t.Fatalf("scan gives a wrong value for %q", prefix[1:]+rest)
					}
				}
				if !maps.Equal(swept(s, prefix[1:]), maps.Collect(s.Scan(prefix[1:]))) {
					t.Fatalf("at %q: a sweep and a scan differ", prefix[1:])
				}
				want := slices.DeleteFunc(slices.Sorted(maps.Keys(model)), func(k string) bool { return !strings.HasPrefix(k, prefix[1:]) })
				if !slices.Equal(got, want) || s.Get(prefix) != model[prefix] {
					t.Fatalf("at %q: scanned %q, want %q; got %d bytes, want %d", prefix, got, want, len(s.Get(prefix)), len(model[prefix]))
				}
			},
		})
	})
}

func swept(s *Store, prefix string) map[string]string {
	pairs := map[string]string{}
	for key, value := range s.Sweep(prefix) {
		pairs[strings.Clone(key)] = strings.Clone(value)
	}
	return pairs
}

func filled(t *testing.T, dir string) map[string]string {
	t.Helper()
	s := New()
	defer s.Close()
	for i := range 300 {
		s.Set(fmt.Sprintf("key%03d", i), strings.Repeat("v", 1+i%90))
	}
	err := s.Compact(dir)
	if s.Set("later", "change"); err != nil || s.Save(dir, "main") != nil {
		t.Fatal("cannot save", err)
	}
	return maps.Collect(s.Scan(""))
}

func TestDamageNeverGoesUnnoticed(t *testing.T) {
	dir := t.TempDir()
	want := filled(t, dir)
	for _, file := range list(dir, "") {
		path := filepath.Join(dir, file.Name())
		whole, _ := os.ReadFile(path)
		for at := len(whole) - 1; at >= 0; at -= 1 + (len(whole)-at)/50 {
			flipped := slices.Clone(whole)
			flipped[at] ^= 0x40
			for _, data := range [][]byte{flipped, whole[:at]} {
				if err := os.WriteFile(path, data, 0o600); err != nil {
					t.Fatal(err)
				}
				s := Load(dir, "main")
				if got := swept(s, ""); s.Err() == nil && len(got) > 0 && !maps.Equal(got, want) {
					t.Fatalf("damage at byte %d of %s changed a sweep", at, file.Name())
				}
				s.Close()
				s = Load(dir, "main")
				if got := maps.Collect(s.Scan("")); s.Err() == nil && len(got) > 0 && !maps.Equal(got, want) {
					t.Fatalf("damage at byte %d of %s changed the content", at, file.Name())
				}
				s.Close()
			}
		}
		if err := os.WriteFile(path, whole, 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestCompactingWithoutAFolderKeepsEverything(t *testing.T) {
	s := New()
	s.Set("key", "value")
	if s.Compact(filepath.Join(os.DevNull, "cache")) == nil || s.Save(t.TempDir(), "main") == nil {
		t.Error("a base that is not on disk was reported as saved")
	}
	if diff := cmp.Diff(map[string]string{"key": "value"}, maps.Collect(s.Scan(""))); diff != "" {
		t.Error(diff)
	}
}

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
		s, model := Load(dir, "main"), map[string]string{}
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
			"spill": func(*rapid.T) { s.spill() },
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
	s := New("")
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
	s := New("")
	s.Set("key", "value")
	if s.Compact(filepath.Join(os.DevNull, "cache")) == nil || s.Save(t.TempDir(), "main") == nil {
		t.Error("a base that is not on disk was reported as saved")
	}
	if diff := cmp.Diff(map[string]string{"key": "value"}, maps.Collect(s.Scan(""))); diff != "" {
		t.Error(diff)
	}
}

// fill sets n pairs in no order, with a read after each, and returns their keys.
func fill(s *Store, n, size int) (keys []string) {
	for i := range n {
		file := fmt.Sprintf("file%04d\x00", i*7919%2000)
		key := fmt.Sprintf("%s%08d", file, n-i)
		s.Set(key, key+strings.Repeat("v", size))
		s.Get(file)
		for range s.Scan(file) {
			break
		}
		keys = append(keys, key)
	}
	return keys
}

func TestLargeContentsAreSpilled(t *testing.T) {
	for name, dir := range map[string]string{"to disk": t.TempDir(), "to memory": filepath.Join(os.DevNull, "cache")} {
		s := Load(dir, "main")
		defer s.Close()
		keys := fill(s, 20_000, 1000)
		if s.changes.bytes > minSpill || len(s.runs) == 0 || len(s.runs) > runsPerLevel {
			t.Errorf("%s: %d bytes in memory, and %d runs", name, s.changes.bytes, len(s.runs))
		}
		if _, onDisk := s.runs[0].file.(*os.File); onDisk != (name == "to disk") {
			t.Errorf("%s: a run is a %T", name, s.runs[0].file)
		}
		slices.Sort(keys)
		var scanned []string
		for key, value := range s.Scan("") {
			if !strings.HasPrefix(value, key) || s.Get(key) != value {
				t.Fatalf("%s: %q has a wrong value", name, key)
			}
			scanned = append(scanned, key)
			s.Set("a"+key, value) // behind the scan, and enough to spill
		}
		if !slices.Equal(scanned, keys) || s.Err() != nil {
			t.Errorf("%s: scanned %d of %d keys: %v", name, len(scanned), len(keys), s.Err())
		}
		s.Close()
		if left := list(dir, ""); len(left) > 0 {
			t.Errorf("%s: %s was left behind", name, left[0].Name())
		}
	}
}

func BenchmarkBuilding(b *testing.B) {
	for _, size := range []struct{ pairs, bytes int }{{100_000, 200}, {1_000_000, 1000}} {
		b.Run(fmt.Sprint(size.pairs), func(b *testing.B) {
			for b.Loop() {
				dir := b.TempDir()
				s := Load(dir, "main")
				fill(s, size.pairs, size.bytes)
				if err := s.Compact(dir); err != nil {
					b.Fatal(err)
				}
				s.Close()
			}
		})
	}
}

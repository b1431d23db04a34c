package spelling

import "testing"

func TestNearest(t *testing.T) {
	names := []string{"explain", "export", "log", "status"}
	for word, want := range map[string]string{"exlpain": "explain", "stat": "status", "LOG": "log", "lgo": "log", "add": "", "x": ""} {
		if got := Nearest(word, names); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}

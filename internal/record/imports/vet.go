package imports

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/secret"
	"github.com/gitwhy/git-why/internal/text/unseen"
	"github.com/gitwhy/git-why/trailer"
)

// vet leaves one copy of each item that is fit to store, and reports the others.
func (b *Batch) vet() {
	var fit []Item
	for _, item := range joinCopies(b.Items) {
		if reason := b.fault(&item); reason != "" {
			b.problemf(item.Path, item.line, "%s", reason)
		} else {
			fit = append(fit, item)
		}
	}
	b.Items = fit
	b.linkSuccessors()
	for i, p := range b.Problems {
		if kind, found := secret.Find(p.Reason); found {
			b.Problems[i].Reason = "skipped a decision that holds " + kind
		}
	}
}

// fault tidies item, and says why it cannot be stored if it cannot.
func (b *Batch) fault(item *Item) string {
	item.Body = unseen.CleanBody(item.Body)
	item.RetiredBecause = unseen.Clean(item.RetiredBecause)
	stored := trailer.Format(item.Record)
	if kind, found := secret.Find(decision.Clean(stored + " " + item.RetiredBecause + " " + strings.Join(item.Doubts, " "))); found {
		return fmt.Sprintf("skipped a decision that holds %s: remove it and import again", kind)
	}
	if err := item.normaliseExpiry(); err != nil {
		return skipped(item.Text, "its expiry is in doubt: "+err.Error())
	}
	b.localise(item)
	item.ID = strings.ToLower(item.ID)
	switch err := trailer.Check(item.Record); {
	case item.Text == "":
		return "skipped a decision that has no text"
	case err != nil:
		return skipped(item.Text, err.Error())
	case item.Version > 1:
		return skipped(item.Text, "it is in a newer version of the format: upgrade git-why")
	case len(item.ID) > 128 || !isOneWord(item.ID):
		return skipped(item.Text, fmt.Sprintf("%.40q cannot be an id", item.ID))
	case slices.ContainsFunc(append([]string{item.Retires}, item.Supersedes...), func(id string) bool { return unseen.Clean(id) != decision.Clean(id) }):
		return skipped(item.Text, "an id that it names holds characters that cannot be seen")
	case slices.ContainsFunc(item.Extra, isForged):
		return skipped(item.Text, "one of its details has a key that cannot be stored")
	}
	return ""
}

func isOneWord(id string) bool {
	return id == unseen.Clean(id) && !strings.ContainsFunc(id, func(r rune) bool { return r == ',' || r == ' ' || !unicode.IsPrint(r) })
}

// isForged reports whether f, once stored, would be read as anything but a detail.
func isForged(f decision.Field) bool {
	parsed := trailer.ParseNote(trailer.Format(decision.Record{Body: decision.Body{Text: "probe", Extra: []decision.Field{f}}}))
	return len(parsed.Records) != 1 || len(parsed.Records[0].Extra) != 1 || parsed.Records[0].Extra[0].Key != f.Key
}

// skipped words the reason for leaving a decision out. It quotes only text
// that holds no credential, since the quotation is cut short.
func skipped(text, why string) string {
	if _, found := secret.Find(text); found || text == "" {
		return "skipped a decision: " + why
	}
	return fmt.Sprintf("skipped %.60q: %s", text, why)
}

// localise makes paths relative to the root, and drops those outside it.
func (b *Batch) localise(item *Item) {
	var files []decision.File
	for _, f := range item.Files {
		name := f.Path
		if filepath.IsAbs(name) {
			name = b.name(name)
		}
		name = path.Clean(name)
		if filepath.IsLocal(name) && !strings.Contains(name, "\x00") {
			files = append(files, decision.File{Path: name})
		} else {
			b.problemf(item.Path, item.line, "left out the path %q, which is outside the repository", f.Path)
		}
	}
	slices.SortFunc(files, func(a, b decision.File) int { return strings.Compare(a.Path, b.Path) })
	item.Files = slices.CompactFunc(files, func(a, b decision.File) bool { return a.Path == b.Path })
}

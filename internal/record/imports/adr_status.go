package imports

import (
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gitwhy/git-why/decision"
)

var (
	// relationPattern finds each clause that links to another record. adr-tools writes "Superceded".
	relationPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(?:(?:partially|partly) \w+|super[sc]e+de[ds]|replace[ds]|amend(?:s|ed)|extend(?:s|ed)|refine[ds]|clarifie[ds]|relate[ds]|see)\b`)
	})
	numberPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(?:\badr[ _#-]*|(?:^\S+|\bby|\band|,):? +#?)(\d+)(?:$|[^\d/-]|-\D)`)
	})
)

// status returns the lines that say where the record stands.
func (r adr) status() []block {
	blocks := blocksOf(r.find("status"))
	for _, b := range r.sections[1].blocks {
		if strings.Contains(strings.ToLower(b.text), "status:") {
			return append(blocks, block{text: r.facts["status"], links: b.links})
		}
	}
	return append([]block{{text: r.facts["status"]}}, blocks...)
}

// setStatus fails for a record that is only a proposal.
func (r adr) setStatus(item *Item, siblings []adr) error {
	blocks := r.status()
	said := prose(blocks)
	word := letters(strings.SplitN(said, " ", 2)[0])
	for _, b := range blocks {
		r.setRelations(item, b, siblings)
	}
	if ids := r.named("supersedes "+r.facts["supersedes"], siblings); item.Supersedes == nil {
		item.Supersedes = ids
	}
	isSuperseded := len(item.SupersededBy) > 0
	switch word {
	case "proposed", "proposal", "draft", "pending", "open", "wip", "under":
		if !isSuperseded && !strings.Contains(strings.ToLower(said), "accepted") {
			return fmt.Errorf("its status is %.30q: import again once it is accepted", said)
		}
	case "rejected", "deprecated", "withdrawn", "obsolete", "retired", "abandoned":
		item.Retired = item.Retired || !isSuperseded
	}
	if item.Retired {
		item.RetiredBecause = fmt.Sprintf("the status of the record is %.200q", said)
	}
	return nil
}

func (r adr) setRelations(item *Item, b block, siblings []adr) {
	text := decision.Clean(b.text)
	starts := relationPattern().FindAllStringIndex(text, -1)
	for i, at := range starts {
		clause := text[at[0]:]
		if i+1 < len(starts) {
			clause = text[at[0]:starts[i+1][0]]
		}
		targets := r.named(clause, siblings)
		if linked := r.linked(b.links, siblings); len(starts) == 1 && linked != nil {
			targets = linked
		}
		switch verb := strings.ToLower(text[at[0]:at[1]]); {
		case !strings.HasPrefix(verb, "super") && !strings.HasPrefix(verb, "replace"):
		case !isAboutWhole(text[:at[0]]), strings.Contains(strings.ToLower(clause), "in part"):
		case strings.HasSuffix(verb, "s"):
			item.Supersedes = append(item.Supersedes, targets...)
		default:
			item.SupersededBy, item.Retired = append(item.SupersededBy, targets...), item.Retired || targets == nil
		}
	}
}

// isAboutWhole reports whether a verb after these words has the record for its
// subject, unlike the one in "the port number is superseded by".
func isAboutWhole(before string) bool {
	sentence := before[strings.LastIndexAny(before, ".,;:()")+1:]
	for word := range strings.FieldsSeq(sentence) {
		switch strings.Trim(letters(word), "0123456789") {
		case "", "accepted", "deprecated", "superseded", "and", "but", "now", "later", "is", "was", "has", "been", "it", "this", "adr", "decision", "record":
		default:
			return false
		}
	}
	return true
}

// linked returns the ids of the records that links point to.
func (r adr) linked(links []string, siblings []adr) []string {
	var ids []string
	for _, link := range links {
		target, err := url.Parse(link)
		if err != nil {
			continue
		}
		name := path.Join(path.Dir(filepath.ToSlash(r.name)), target.Path)
		if i := slices.IndexFunc(siblings, func(s adr) bool { return filepath.ToSlash(s.name) == name }); i >= 0 && siblings[i] != r {
			ids = append(ids, siblings[i].id())
		}
	}
	return ids
}

// named returns the ids of the records in the same folder whose numbers clause gives.
func (r adr) named(clause string, siblings []adr) []string {
	var ids []string
	for _, m := range numberPattern().FindAllStringSubmatch(strings.ReplaceAll(clause, "[", ""), -1) {
		for _, s := range siblings {
			if s != r && filepath.Dir(s.name) == filepath.Dir(r.name) && s.hasNumber(m[1]) && !slices.Contains(ids, s.id()) {
				ids = append(ids, s.id())
			}
		}
	}
	return ids
}

func (r adr) hasNumber(number string) bool {
	return r.number() != "" && strings.TrimLeft(r.number(), "0") == strings.TrimLeft(number, "0")
}

// number returns the digits with which the file's name begins, perhaps after "adr-".
func (r adr) number() string {
	base := strings.TrimLeft(strings.ToLower(filepath.Base(r.name)), "adr-_")
	return base[:len(base)-len(strings.TrimLeft(base, "0123456789"))]
}

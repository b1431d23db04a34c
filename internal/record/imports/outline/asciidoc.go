package outline

import (
	"slices"
	"strings"

	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/internal/text/pattern"
)

var (
	adocHeadingPattern   = pattern.Lazy(`^(={1,6}|#{1,6}) +(.*?)(?: +=+)?$`)
	adocAttributePattern = pattern.Lazy(`^:([\w-]+):\s*(.*)`)
	adocRevisionPattern  = pattern.Lazy(`^v?\d[\w.]*, *([^:]+)`)
	adocAnchorPattern    = pattern.Lazy(`^\[(?:\[|#)([\w-]+)[^\]]*\]\]?$`)
	adocBulletPattern    = pattern.Lazy(`^(\*{1,5}|-|\.{1,5}|\d+\.) +(.*)`)
	adocTermPattern      = pattern.Lazy(`^([^:]{1,80})::(?: +|$)`)
	// adocVerbatimPattern finds the lines around code and comments.
	adocVerbatimPattern = pattern.Lazy("^(?:-{4,}$|\\.{4,}$|/{4,}$|\\+{4,}$|```)")
	// adocLayoutPattern finds the lines that hold no text: attributes of a
	// block, the borders of a box, and macros such as image::x.png[].
	adocLayoutPattern = pattern.Lazy(`^(?:\[[^\]]*\]|={4,}|\*{4,}|_{4,}|--|\+|'''|<<<|\w+::\S*\[.*\])$`)
	adocTitlePattern  = pattern.Lazy(`^\.([^\s.].*)`)
)

// adocFile translates AsciiDoc to Markdown, line by line.
type adocFile struct {
	lineReader
	attributes map[string]string
	front      []string
	// titles holds the title of a section by its anchor. anchor waits for the next one.
	titles map[string]string
	anchor string
	// bullets are the markers of the open lists, outermost first.
	bullets []string
}

// fromAdoc also returns the file's attributes, as "key: value".
func fromAdoc(body string) (attributes []string, markdown string) {
	f := adocFile{lineReader: newLineReader(body), attributes: map[string]string{}, titles: map[string]string{}}
	for len(f.lines) > 0 {
		f.next(strings.TrimSpace(f.take()))
	}
	return lists.Map(f.front, f.inline), f.inline(strings.Join(f.out, "\n"))
}

func (f *adocFile) next(line string) {
	switch {
	case adocVerbatimPattern().MatchString(line):
		f.takeUntil(adocVerbatimPattern().FindString(line))
		f.write("")
	case strings.HasPrefix(line, "//"):
	case strings.HasPrefix(line, "|==="):
		f.write("", adocTable(f.takeUntil(line)), "")
	case adocAttributePattern().MatchString(line):
		f.attribute(adocAttributePattern().FindStringSubmatch(line))
	case adocAnchorPattern().MatchString(line):
		f.anchor = adocAnchorPattern().FindStringSubmatch(line)[1]
	case adocHeadingPattern().MatchString(line):
		f.heading(adocHeadingPattern().FindStringSubmatch(line))
	case adocBulletPattern().MatchString(line):
		f.item(adocBulletPattern().FindStringSubmatch(line))
	case adocLayoutPattern().MatchString(line):
		f.write("")
	default:
		f.text(line)
	}
}

func (f *adocFile) attribute(m []string) {
	f.attributes[m[1]] = m[2]
	f.front = append(f.front, m[1]+": "+m[2])
}

func (f *adocFile) heading(m []string) {
	f.titles[f.anchor] = m[2]
	f.anchor, f.bullets = "", nil
	f.write("", markdownHeading(len(m[1]), m[2]), "")
	revision := adocRevisionPattern().FindStringSubmatch(f.peek(1))
	if revision != nil && m[1] == "=" {
		f.front = append(f.front, "revdate: "+revision[1], "author: "+f.take())
		f.take()
	}
}

// item nests by the kind of marker, as AsciiDoc does, and not by indentation.
func (f *adocFile) item(m []string) {
	marker := strings.TrimLeft(m[1], "0123456789")
	f.bullets = lists.AddOnce(f.bullets, marker)
	depth := slices.Index(f.bullets, marker)
	f.bullets = f.bullets[:depth+1]
	f.write(strings.Repeat("    ", depth) + markdownBullet(marker[0] == '.') + m[2])
}

func (f *adocFile) text(line string) {
	if line != "" && (len(f.out) == 0 || f.out[len(f.out)-1] == "") {
		f.bullets = nil
	}
	line = adocTermPattern().ReplaceAllString(strings.TrimSuffix(line, " +"), "\n**$1**: ")
	f.write(adocTitlePattern().ReplaceAllString(line, "\n**$1**\n"))
}

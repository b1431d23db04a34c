package mcp

import (
	"fmt"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/text/fence"
	"github.com/gitwhy/git-why/internal/text/unseen"
)

// page gathers an answer from whole pieces, while they fit.
type page struct {
	body    strings.Builder
	omitted int
}

// room leaves enough of 8,000 bytes for the fence and the count of what is left out.
const room = 7700

func (p *page) add(piece string) {
	if p.body.Len()+len(piece) > room {
		p.omitted++
		return
	}
	p.body.WriteString(piece)
}

func (p *page) line(format string, args ...any) {
	p.add(unseen.Clean(fmt.Sprintf(format, args...)) + "\n")
}

func (p *page) section(title string, decisions []decision.Decision) {
	heading := title + ":\n"
	for _, d := range decisions {
		omitted := p.omitted
		p.add(heading + fence.Decision(d))
		if p.omitted == omitted {
			heading = ""
		}
	}
}

func (p *page) String() string {
	if p.omitted > 0 {
		return fence.Wrap(fmt.Sprintf("%s%d more left out; ask about less.\n", &p.body, p.omitted))
	}
	return fence.Wrap(p.body.String())
}

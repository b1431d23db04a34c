package cli

import (
	"cmp"
	"context"
	"os"
	"strings"

	"github.com/gitwhy/git-why/decision"
	"github.com/gitwhy/git-why/internal/sys/lists"
	"github.com/gitwhy/git-why/why"
)

// PageContent is what the web page shows.
type PageContent struct {
	// Name is the project's.
	Name      string
	Decisions []decision.Decision
	// Locations is empty without --code.
	Locations []why.Location
}

func (c *exportCmd) page(ctx context.Context, repo *why.Repo, out *output, site FrontEnds) error {
	path := cmp.Or(c.Output, inRoot(repo, "decisions.html"))
	name, err := c.projectName(ctx, repo, site.PageName(earlierExport(path)))
	if err != nil {
		return err
	}
	draw := func(all []decision.Decision) ([]byte, error) {
		locations, err := c.locate(ctx, repo, all)
		if err != nil {
			return nil, err
		}
		return site.DrawPage(PageContent{Name: name, Decisions: all, Locations: locations})
	}
	exported, err := c.drawn(ctx, repo, out, document{draw: draw, wrote: site.IsPage, skipsStale: !c.Stale && !c.Code}, path)
	if err == nil && exported.Changed && exported.Decisions > 0 && !c.Code {
		out.commentf("With --code, each decision also shows its lines, and links to them and to its commit.")
	}
	return err
}

// projectName keeps the name that a page has, so that --check says the same in every clone and fork.
func (c *exportCmd) projectName(ctx context.Context, repo *why.Repo, onPage string) (string, error) {
	name := cmp.Or(strings.TrimSpace(c.Title), onPage)
	if name != "" {
		return name, nil
	}
	return repo.Name(ctx)
}

// earlierExport is empty if path is no file that can be read. Saving then says why.
func earlierExport(path string) []byte {
	info, err := os.Stat(path)
	if path == toStdout || err != nil || !info.Mode().IsRegular() {
		return nil
	}
	content, _ := os.ReadFile(path)
	return content
}

// locate goes by HEAD, whose lines have an address. A pending decision has none there.
func (c *exportCmd) locate(ctx context.Context, repo *why.Repo, all []decision.Decision) ([]why.Location, error) {
	committed := lists.Filter(all, func(d decision.Decision) bool { return d.Commit != "" })
	if !c.Code || len(committed) == 0 {
		return nil, nil
	}
	ids := lists.Map(committed, func(d decision.Decision) string { return d.ID })
	return repo.Locate(ctx, why.LocateRequest{IDs: ids, Committed: true})
}

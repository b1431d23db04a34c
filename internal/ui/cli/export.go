package cli

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/gitwhy/git-why/internal/text/phrase"
	"github.com/gitwhy/git-why/why"
)

// toStdout is the value of --output that names standard output.
const toStdout = "-"

type exportCmd struct {
	Format string `enum:",markdown,json,html" default:"" help:"markdown, json or html. Without it, the ending of --output decides, and else it is markdown."`
	Output string `short:"o" placeholder:"PATH" complete:"path" help:"The file to write, or - for standard output."`
	Check  bool   `help:"Write nothing, and fail if the file is out of date."`
	Stale  bool   `help:"Say on the web page which decisions' lines are gone or edited. A change to the code can then outdate it."`
	Code   bool   `help:"Put each decision's present paths and lines on the web page, with links to them, its commit and its request. It implies --stale, and every commit outdates the page."`
	Title  string `placeholder:"TEXT" help:"The project's name on the web page. Without it a page keeps the name that it has, and a new one takes the repository's."`
	JSON   bool   `help:"The same as --format json."`
}

func (*exportCmd) Help() string {
	return "Markdown goes to `decisions.md` and HTML to `decisions.html`, in the root of the work tree, and JSON to standard output, " +
		"unless `--output` says otherwise. Decisions that are no longer in force are included, and marked. " +
		"The HTML is one page with search and a timeline, which works offline. " +
		"A file that git-why did not write is never overwritten."
}

func (*exportCmd) Examples() string {
	return `git why export
git why export --check
git why export --format json --output decisions.json
git why export --format html
git why export --code --output public/why.html`
}

func (c *exportCmd) Run(ctx context.Context, repo *why.Repo, app *App, out *output) error {
	format := c.format()
	switch {
	case c.JSON && format != "json":
		return usagef("--json and --format %s cannot be used together", format)
	case c.Check && (c.Output == toStdout || c.Output == "" && format == "json"):
		return usagef("--check needs a file to compare with; name one with --output")
	case c.Stale && format == "markdown":
		return usagef("--stale is for --format html; decisions.md does not change with the code")
	case c.Code && format != "html":
		return usagef("--code is for the web page; add --format html")
	case c.Title != "" && format != "html":
		return usagef("--title is for the web page; add --format html")
	case format == "json":
		_, err := c.drawn(ctx, repo, out, jsonDocument(), cmp.Or(c.Output, toStdout))
		return err
	case format == "html":
		return c.page(ctx, repo, out, app.FrontEnds)
	}
	return c.markdown(ctx, repo, out)
}

func (c *exportCmd) format() string {
	switch {
	case c.Format != "":
		return c.Format
	case c.JSON, strings.EqualFold(filepath.Ext(c.Output), ".json"):
		return "json"
	case isOneOf(filepath.Ext(c.Output), ".html", ".htm"):
		return "html"
	}
	return "markdown"
}

// inRoot names a file in the root of the work tree, briefly if we are there.
func inRoot(repo *why.Repo, name string) string {
	if here, _ := filepath.Abs("."); here == repo.Root() {
		return name
	}
	return filepath.Join(repo.Root(), name)
}

func (c *exportCmd) markdown(ctx context.Context, repo *why.Repo, out *output) error {
	if c.Output == toStdout {
		text, err := repo.Markdown(ctx)
		out.lines(string(text))
		return err
	}
	exported, err := repo.Export(ctx, why.ExportRequest{Output: c.Output, Check: c.Check})
	if err != nil {
		return err
	}
	return c.report(out, exported)
}

// drawn exports in a format that a front end draws from the list of decisions.
func (c *exportCmd) drawn(ctx context.Context, repo *why.Repo, out *output, doc document, path string) (why.Exported, error) {
	list, err := collect(repo.Log(ctx, why.Filter{All: true, SkipStale: doc.skipsStale}))
	if err != nil {
		return why.Exported{}, err
	}
	data, err := doc.draw(list.Decisions)
	if err != nil {
		return why.Exported{}, err
	}
	exported := why.Exported{Path: path, Decisions: len(list.Decisions)}
	if path == toStdout {
		_, err = out.Write(data)
		return exported, err
	}
	exported.Changed, err = doc.save(path, data, c.Check)
	if err != nil {
		return exported, err
	}
	return exported, c.report(out, exported)
}

func (c *exportCmd) report(out *output, e why.Exported) error {
	switch {
	case !e.Changed:
		out.printf("%s is up to date, with %s.\n", e.Path, phrase.Count(e.Decisions, "decision"))
	case c.Check:
		return fmt.Errorf(`%q is out of date; run "git why export" without --check`, e.Path)
	default:
		out.printf("Wrote %s to %s.\n", phrase.Count(e.Decisions, "decision"), e.Path)
	}
	return nil
}

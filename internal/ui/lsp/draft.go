package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gitwhy/git-why/internal/text/term"
	"github.com/gitwhy/git-why/internal/text/textfile"
	"github.com/gitwhy/git-why/internal/ui/draft"
	"github.com/gitwhy/git-why/why"
)

// The protocol has no way to ask for words. So, as git does for a commit, the server
// has the editor open a draft. The order waits in a file beside it, because an editor
// may start another server for a file outside the project.
const draftFolder, draftName, orderName = "git-why-draft-", "git-why-draft.txt", "order.json"

const submitTitle = "Record this"

func (doc document) isDraft() bool {
	folder, name := filepath.Split(doc.path)
	return name == draftName && strings.HasPrefix(filepath.Base(folder), draftFolder)
}

// submits returns the commands that finish a draft.
func (doc document) submits() []command {
	return []command{
		newCommand(submitTitle, submitCommand, recordArgs{URI: doc.uri}),
		newCommand(submitTitle+", even if it looks like a secret", submitCommand, recordArgs{URI: doc.uri, AllowSecret: true}),
	}
}

func (s *session) openDraft(ctx context.Context, o order) error {
	doc, err := s.savedDocument(ctx, o.URI)
	if err != nil {
		return err
	}
	if o.Command == recordCommand {
		lines, err := doc.text.find(o.Range, o.Text)
		if err != nil {
			return err
		}
		o.Text = textOf(lines)
	}
	folder, err := os.MkdirTemp("", draftFolder)
	if err != nil {
		return err
	}
	path := filepath.Join(folder, draftName)
	encoded, _ := json.Marshal(o) // it always encodes
	err = errors.Join(os.WriteFile(filepath.Join(folder, orderName), encoded, 0o600), os.WriteFile(path, []byte(o.draft(doc)), 0o600))
	if err != nil {
		return err
	}
	// Helix opens it, though it does not say that it can.
	_, err = s.conn.DispatchCall(ctx, "window/showDocument", showDocument{URI: fileURI(path), TakeFocus: true})
	if err != nil || s.client.showsDocuments {
		return err
	}
	return s.tell(ctx, plain("Write it in "+path))
}

func (o order) draft(doc document) string {
	finish := fmt.Sprintf("# To finish, run the code action %q here.\n", submitTitle)
	switch o.Command {
	case retireCommand:
		return "Because: \n\n# Say above why “" + term.Escape(o.Title) + "” no longer holds.\n" + finish
	case supersedeCommand:
		return draft.FormatNote(why.Note{Supersedes: []string{o.ID}}) + "# It takes over the lines of the old decision.\n" + finish
	}
	return draft.FormatNote(why.Note{}) + "# It is about the selected lines of " + term.Escape(filepath.Base(doc.path)) + ".\n" + finish
}

// submit records a draft, saved or not. If that fails, the draft stays.
func (s *session) submit(ctx context.Context, args recordArgs) error {
	s.submitting.Lock() // a double click records once
	defer s.submitting.Unlock()
	doc, err := s.document(ctx, s.buffer(args.URI))
	if err != nil {
		return err
	}
	folder := filepath.Dir(doc.path)
	var o order
	encoded, err := os.ReadFile(filepath.Join(folder, orderName))
	if err != nil || !doc.isDraft() || json.Unmarshal(encoded, &o) != nil {
		return errors.New("this draft is recorded already, or is none of git-why's")
	}
	words, err := draft.ParseNote(textfile.Decode([]byte(doc.text)), why.Note{AllowSecret: args.AllowSecret})
	if err != nil {
		return err
	}
	if err := s.store(ctx, o, words); err != nil {
		return err
	}
	for _, path := range []string{filepath.Join(folder, orderName), doc.path, folder} {
		_ = os.Remove(path) // what is left in the temporary folder does no harm
	}
	return nil
}

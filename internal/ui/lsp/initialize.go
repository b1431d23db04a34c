package lsp

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/sourcegraph/jsonrpc2"
)

// abilities says what the client can do, and what it wants.
type abilities struct {
	markdown, refreshesLenses, showsDocuments bool
	// history is set if a hover may quote commits, and decisions if the client wants to be told those of each open file.
	history, decisions bool
}

type initializeParams struct {
	Capabilities struct {
		TextDocument struct {
			Hover struct{ ContentFormat []string }
		}
		Workspace struct {
			CodeLens struct{ RefreshSupport bool }
		}
		Window struct {
			ShowDocument struct{ Support bool }
		}
	}
	InitializationOptions json.RawMessage
	RootURI               string
	WorkspaceFolders      []folder
}

// options are the server's settings.
type options struct{ History, Symbols, Decisions bool }

type initializeResult struct {
	Capabilities struct {
		TextDocumentSync struct {
			OpenClose bool `json:"openClose"`
			Change    int  `json:"change"`
			Save      bool `json:"save"`
		} `json:"textDocumentSync"`
		HoverProvider           bool     `json:"hoverProvider"`
		CodeLensProvider        struct{} `json:"codeLensProvider"`
		DocumentSymbolProvider  bool     `json:"documentSymbolProvider"`
		WorkspaceSymbolProvider bool     `json:"workspaceSymbolProvider"`
		CodeActionProvider      struct {
			Kinds []string `json:"codeActionKinds"`
		} `json:"codeActionProvider"`
		ExecuteCommandProvider struct {
			Commands []string `json:"commands"`
		} `json:"executeCommandProvider"`
		Workspace struct {
			Folders struct {
				Supported           bool `json:"supported"`
				ChangeNotifications bool `json:"changeNotifications"`
			} `json:"workspaceFolders"`
		} `json:"workspace"`
		Experimental struct {
			// GitWhy is raised when there is more for a plug-in to rely on.
			GitWhy int `json:"gitWhy"`
		} `json:"experimental"`
	} `json:"capabilities"`
	ServerInfo struct {
		Name    string `json:"name"`
		Version string `json:"version"`
	} `json:"serverInfo"`
}

func (s *session) initialize(ctx context.Context, conn *jsonrpc2.Conn, req *jsonrpc2.Request) error {
	params, err := decode[initializeParams](req)
	if err != nil {
		return err
	}
	chosen := options{History: true, Symbols: true}
	_ = json.Unmarshal(params.InitializationOptions, &chosen) // what is no object, as Lua's empty table, chooses nothing
	can := params.Capabilities
	s.client = abilities{
		markdown:        slices.Contains(can.TextDocument.Hover.ContentFormat, "markdown"),
		refreshesLenses: can.Workspace.CodeLens.RefreshSupport, showsDocuments: can.Window.ShowDocument.Support,
		history: chosen.History, decisions: chosen.Decisions,
	}
	s.conn, s.initialized = conn, true
	s.folders = urisOf(params.WorkspaceFolders)
	if len(s.folders) == 0 {
		s.folders = []string{params.RootURI}
	}
	s.background.Go(func() { s.watch(ctx) })
	s.background.Go(func() { s.keepChecking(ctx) })
	return conn.Reply(ctx, req.ID, s.offer(chosen))
}

func (s *session) offer(chosen options) (result initializeResult) {
	result.ServerInfo.Name, result.ServerInfo.Version = "git-why", s.Version
	offer := &result.Capabilities
	offer.TextDocumentSync.OpenClose, offer.TextDocumentSync.Save = true, true
	offer.TextDocumentSync.Change = syncIncremental
	offer.HoverProvider = true
	offer.DocumentSymbolProvider, offer.WorkspaceSymbolProvider = chosen.Symbols, chosen.Symbols
	offer.CodeActionProvider.Kinds = []string{kindFix, kindRecord}
	offer.ExecuteCommandProvider.Commands = commands()
	offer.Workspace.Folders.Supported, offer.Workspace.Folders.ChangeNotifications = true, true
	offer.Experimental.GitWhy = 1
	return result
}

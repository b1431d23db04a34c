package lsp

// These are the few parts of the protocol that the server uses.

const (
	codeNotInitialized = -32002
	codeCancelled      = -32800
	codeFailed         = -32803

	syncIncremental = 2

	messageWarning = 2
	messageInfo    = 3
)

// position counts from zero, and its Character in UTF-16 code units.
type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type initializeParams struct {
	Capabilities struct {
		TextDocument struct {
			Hover struct{ ContentFormat []string }
		}
		Workspace struct {
			CodeLens struct{ RefreshSupport bool }
		}
	}
}

type initializeResult struct {
	Capabilities struct {
		TextDocumentSync struct {
			OpenClose bool `json:"openClose"`
			Change    int  `json:"change"`
		} `json:"textDocumentSync"`
		HoverProvider          bool     `json:"hoverProvider"`
		CodeLensProvider       struct{} `json:"codeLensProvider"`
		ExecuteCommandProvider struct {
			Commands []string `json:"commands"`
		} `json:"executeCommandProvider"`
	} `json:"capabilities"`
	ServerInfo struct {
		Name    string `json:"name"`
		Version string `json:"version"`
	} `json:"serverInfo"`
}

// documentParams serves every method under "textDocument/".
type documentParams struct {
	TextDocument   struct{ URI, Text string }
	Position       position
	ContentChanges []change
}

// change replaces a part of a buffer, or without a Range all of it.
type change struct {
	Range *span
	Text  string
}

type hover struct {
	Contents markup `json:"contents"`
	Range    span   `json:"range"`
}

type markup struct {
	Kind  string `json:"kind"`
	Value string `json:"value"`
}

type codeLens struct {
	Range   span    `json:"range"`
	Command command `json:"command"`
}

type command struct {
	Title     string   `json:"title"`
	Command   string   `json:"command"`
	Arguments []string `json:"arguments"`
}

type message struct {
	Type    int    `json:"type"`
	Message string `json:"message"`
}

package agents

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/gitwhy/git-why/internal/text/textblock"
)

func commentBlock() textblock.Markers {
	return textblock.Markers{Begin: "# git-why:begin", End: "# git-why:end"}
}

func codexRulesPart() part {
	rule := fmt.Sprintf("prefix_rule(pattern = [\"git\", \"why\", [\"%s\"]], decision = \"allow\")\n",
		strings.Join(allowedCommands(), `", "`))
	add := func(content []byte) ([]byte, error) { return commentBlock().Append(content, rule) }
	return part{".codex/rules/git-why.rules", "Codex's allow rule", add, commentBlock().Remove}
}

func codexServerPart() part {
	return part{".codex/config.toml", "the MCP server for Codex", addCodexServer, commentBlock().Remove}
}

func addCodexServer(content []byte) ([]byte, error) {
	if registered, err := hasCodexServer(content); registered || err != nil {
		return content, err
	}
	result, err := commentBlock().Append(content, "[mcp_servers."+serverName+"]\ncommand = \"git\"\nargs = [\"why\", \"mcp\"]\n")
	if err != nil {
		return nil, err
	}
	if _, err := hasCodexServer(result); err != nil {
		return nil, errors.New(`"mcp_servers" is written as an inline table, which cannot be added to`)
	}
	return result, nil
}

func hasCodexServer(content []byte) (bool, error) {
	var config struct {
		Servers map[string]struct{} `toml:"mcp_servers"`
	}
	if err := toml.Unmarshal(bytes.TrimPrefix(content, []byte("\ufeff")), &config); err != nil {
		return false, fmt.Errorf("not valid TOML: %s", strings.TrimPrefix(err.Error(), "toml: "))
	}
	_, found := config.Servers[serverName]
	return found, nil
}

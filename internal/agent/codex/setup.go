package codex

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/gitwhy/git-why/internal/agent"
	"github.com/gitwhy/git-why/internal/text/textblock"
)

func commentBlock() textblock.Markers {
	return textblock.Markers{Begin: "# git-why:begin", End: "# git-why:end"}
}

func rulesPart() agent.Part {
	rule := fmt.Sprintf("prefix_rule(pattern = [\"git\", \"why\", [\"%s\"]], decision = \"allow\")\n",
		strings.Join(agent.AllowedCommands(), `", "`))
	add := func(content []byte) ([]byte, error) { return commentBlock().Append(content, rule) }
	return agent.Part{Path: ".codex/rules/git-why.rules", What: "Codex's allow rule", Add: add, Remove: commentBlock().Remove}
}

func serverPart() agent.Part {
	return agent.Part{Path: ".codex/config.toml", What: "the MCP server for Codex", Add: addServer, Remove: commentBlock().Remove}
}

func addServer(content []byte) ([]byte, error) {
	if registered, err := hasServer(content); registered || err != nil {
		return content, err
	}
	result, err := commentBlock().Append(content, "[mcp_servers."+agent.ServerName+"]\ncommand = \"git\"\nargs = [\"why\", \"mcp\"]\n")
	if err != nil {
		return nil, err
	}
	if _, err := hasServer(result); err != nil {
		return nil, errors.New(`"mcp_servers" is written as an inline table, which cannot be added to`)
	}
	return result, nil
}

func hasServer(content []byte) (bool, error) {
	var config struct {
		Servers map[string]struct{} `toml:"mcp_servers"`
	}
	if err := toml.Unmarshal(bytes.TrimPrefix(content, []byte("\ufeff")), &config); err != nil {
		return false, fmt.Errorf("not valid TOML: %s", strings.TrimPrefix(err.Error(), "toml: "))
	}
	_, found := config.Servers[agent.ServerName]
	return found, nil
}

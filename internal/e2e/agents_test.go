//go:build e2e && linux

package e2e

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// agent is how to start one of the programs, and how its model talks.
type agent struct {
	name string
	// program is its name, unless that is set.
	program string
	// arguments run one task to its end, with nobody to ask.
	arguments []string
	// configure points the agent at the model, has it trust the project, and
	// returns its variables.
	configure func(p *project, url string) []string

	endpoint, offersTools string
	stream                func(w io.Writer, id string, c call)

	read      func(path string) call
	create    func(path, content string) call
	shell     func(command string) call
	mcpPrefix string
}

func (a agent) mcp(tool string, input object) call {
	if a.name == "gemini" {
		input["wait_for_previous"] = true // it offers its model this argument on every tool
	}
	if a.program == "opencode2" {
		return call{"execute", object{"code": fmt.Sprintf(`return await tools["git-why"].%s(%s)`, tool, encode(input))}}
	}
	return call{a.mcpPrefix + tool, input}
}

// claude gets no permission beyond edits, so what it may run comes from our rules.
func claude() agent {
	return agent{
		name:      "claude",
		arguments: []string{"-p", "--permission-mode", "acceptEdits", "--", task},
		configure: func(p *project, url string) []string {
			p.write("../.claude.json", encode(object{"projects": object{p.dir: object{"hasTrustDialogAccepted": true}}}))
			return []string{
				"ANTHROPIC_BASE_URL=" + url, "ANTHROPIC_API_KEY=made-up",
				"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1", "DISABLE_TELEMETRY=1",
			}
		},
		endpoint: "/v1/messages", offersTools: `"input_schema"`, stream: streamClaude,
		read:      func(path string) call { return call{"Read", object{"file_path": path}} },
		create:    func(path, content string) call { return call{"Write", object{"file_path": path, "content": content}} },
		shell:     func(command string) call { return call{"Bash", object{"command": command}} },
		mcpPrefix: "mcp__git-why__",
	}
}

const codexConfig = `model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = {plugins = false, apps = false, daemon_updates = false}
model_providers.scripted = {name = "scripted", base_url = "%s/v1", env_key = "SCRIPTED_KEY", wire_api = "responses"}
projects.%q.trust_level = "trusted"
`

// codex runs in its sandbox. The flag stands in for the user who approves our hooks.
func codex() agent {
	shell := func(command string) call { return call{"exec_command", object{"cmd": command}} }
	return agent{
		name:      "codex",
		arguments: []string{"exec", "--dangerously-bypass-hook-trust", "-s", "workspace-write", "--", task},
		configure: func(p *project, url string) []string {
			p.write("../.codex/config.toml", fmt.Sprintf(codexConfig, url, p.dir))
			p.write("../.profile", "export PATH="+p.searchPath()+"\n") // its shell is a login shell
			return []string{"SCRIPTED_KEY=made-up"}
		},
		endpoint: "/v1/responses", offersTools: "exec_command", stream: streamCodex,
		read: func(path string) call { return shell("sed -n '1,200p' " + path) },
		create: func(path, content string) call {
			return call{"apply_patch", object{"patch": "*** Begin Patch\n*** Add File: " + path + "\n" + added(content) + "*** End Patch\n"}}
		},
		shell:     shell,
		mcpPrefix: "mcp__git_why__",
	}
}

const geminiSettings = `{
	"security": {"auth": {"selectedType": "gemini-api-key"}},
	"privacy": {"usageStatisticsEnabled": false},
	"telemetry": {"enabled": false},
	"general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false}
}`

// gemini has everything approved, as no narrower rule lets it use its shell.
func gemini() agent {
	return agent{
		name:      "gemini",
		arguments: []string{"-m", "gemini-2.5-flash", "--approval-mode", "yolo", "--prompt=" + task},
		configure: func(p *project, url string) []string {
			p.write("../.gemini/settings.json", geminiSettings)
			return []string{"GEMINI_API_KEY=made-up", "GOOGLE_GEMINI_BASE_URL=" + url, "GEMINI_CLI_TRUST_WORKSPACE=true"}
		},
		endpoint: ":streamGenerateContent", offersTools: `"functionDeclarations"`, stream: streamGemini,
		read: func(path string) call { return call{"read_file", object{"file_path": path}} },
		create: func(path, content string) call {
			return call{"write_file", object{"file_path": path, "content": content}}
		},
		shell:     func(command string) call { return call{"run_shell_command", object{"command": command}} },
		mcpPrefix: "mcp_git-why_",
	}
}

// copilot has everything approved, as a project cannot give it allow rules.
func copilot() agent {
	return agent{
		name:      "copilot",
		arguments: []string{"--trust-folder", "--allow-all-tools", "--no-auto-update", "-p", task},
		configure: func(_ *project, url string) []string {
			return []string{
				"COPILOT_PROVIDER_BASE_URL=" + url, "COPILOT_PROVIDER_TYPE=anthropic", "COPILOT_PROVIDER_API_KEY=made-up",
				"COPILOT_MODEL=claude-sonnet-4.5", "COPILOT_OFFLINE=true",
				"XDG_CACHE_HOME=" + filepath.Join(os.Getenv(scratchVariable), "cache"), // where it unpacks itself, once
			}
		},
		endpoint: "/v1/messages", offersTools: `"input_schema"`, stream: streamClaude,
		read:      func(path string) call { return call{"view", object{"path": path}} },
		create:    func(path, content string) call { return call{"create", object{"path": path, "file_text": content}} },
		shell:     func(command string) call { return call{"bash", object{"command": command, "description": "Run it"}} },
		mcpPrefix: "git-why-",
	}
}

const opencodeConfig = `{
	"autoupdate": false,
	"provider": {"scripted": {"npm": "@ai-sdk/anthropic", "options": {"baseURL": "%s/v1", "apiKey": "made-up"}, "models": {"m": {}}}}
}`

// opencode is version 1.
func opencode() agent {
	return agent{
		name:      "opencode",
		arguments: []string{"run", "-m", "scripted/m", "--auto", task},
		configure: func(p *project, url string) []string {
			p.write("../.config/opencode/opencode.json", fmt.Sprintf(opencodeConfig, url))
			// It tries to install a package for plugins, which ours does not need.
			return []string{"OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_AUTOUPDATE=1", "npm_config_offline=true"}
		},
		endpoint: "/v1/messages", offersTools: `"input_schema"`, stream: streamClaude,
		read:      func(path string) call { return call{"read", object{"filePath": path}} },
		create:    func(path, content string) call { return call{"write", object{"filePath": path, "content": content}} },
		shell:     func(command string) call { return call{"bash", object{"command": command, "description": "Run it"}} },
		mcpPrefix: "git-why_",
	}
}

// opencode2 runs without the server that it would leave in the background.
func opencode2() agent {
	a := opencode()
	a.program, a.arguments = "opencode2", []string{"run", "--standalone", "-m", "scripted/m", "--auto", task}
	a.read = func(path string) call { return call{"read", object{"path": path}} }
	a.create = func(path, content string) call { return call{"write", object{"path": path, "content": content}} }
	a.shell = func(command string) call { return call{"shell", object{"command": command}} }
	return a
}

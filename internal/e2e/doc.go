// Package e2e holds the tests that drive the real Claude Code, Codex, Gemini CLI,
// Copilot CLI and OpenCode against a scripted model, and look at what they send to it.
//
//	go test -tags e2e ./internal/e2e
//
// It needs Linux and Node.js. The agents are installed by .ci/install-agents and
// run with an empty environment, a scratch home and a made-up key, in namespaces
// that have a /tmp of their own and no network but loopback.
package e2e

#!/usr/bin/env bash
# Builds the git-why that came with this action, unless the job has one already.
set -euo pipefail

if command -v git-why >/dev/null; then
	exit
fi
if ! command -v go >/dev/null; then
	echo '::error::git-why is built with Go, which this runner lacks: add a step that uses actions/setup-go'
	exit 1
fi
CGO_ENABLED=0 GOTOOLCHAIN=auto go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/git-why/" ./cmd/git-why
echo "$RUNNER_TEMP/git-why" >>"$GITHUB_PATH"

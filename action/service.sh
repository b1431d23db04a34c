# shellcheck shell=bash
# Talks to the hosting service. The token reaches git and curl by the
# environment and by a pipe, so it is in no file and on no command line.

event() { jq -r "$1 // empty" "$GITHUB_EVENT_PATH"; }

# api METHOD PATH [JSON]
api() {
	local body=()
	[ $# -lt 3 ] || body=(--data-binary "@$scratch/body")
	printf '%s' "${3-}" >"$scratch/body"
	printf 'Authorization: token %s\n' "$WHY_TOKEN" |
		curl --silent --show-error --fail --max-time 60 --request "$1" --header @- --header 'Content-Type: application/json' \
			${body[@]+"${body[@]}"} "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/$2"
}

# clone BRANCH enters a new clone, which has the notes.
clone() {
	scratch=$(mktemp -d "${RUNNER_TEMP:-/tmp}/git-why.XXXXXX")
	local login
	login=$(printf 'x-access-token:%s' "$WHY_TOKEN" | base64 | tr -d '\n')
	export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="http.$GITHUB_SERVER_URL/.extraHeader" GIT_CONFIG_VALUE_0="Authorization: Basic $login"
	export GIT_TERMINAL_PROMPT=0 GIT_LFS_SKIP_SMUDGE=1
	git clone --quiet --no-tags --branch "${1#refs/heads/}" --config user.name=git-why --config user.email=git-why@localhost \
		--config 'remote.origin.fetch=+refs/notes/why*:refs/notes/remotes/origin/why*' \
		"$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git" "$scratch/clone"
	cd "$scratch/clone" || exit
}

# fetch_request NUMBER also reaches the commits of a fork, and of a deleted branch.
fetch_request() { git fetch --quiet --no-tags origin "+refs/pull/$1/head:refs/remotes/pull/$1"; }

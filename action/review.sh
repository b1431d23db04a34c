# shellcheck shell=bash disable=SC2154
# Reviews a pull request. The clone is on its base branch, whose settings count.

mark='<!-- git-why -->'

# review_request NUMBER HEAD
review_request() {
	fetch_request "$1"
	git cat-file -e "$2" 2>/dev/null || git fetch --quiet origin "$2" # it was pushed over meanwhile
	review "$2"
	[ "$WHY_COMMENT" != true ] || update_comment "$1" || refused comment
	conclude "$2"
}

# review_queued REF COMMIT reviews the request's own commits. The queue's commit
# may be a squash, which no longer says what the request keeps or ends.
review_queued() {
	local number
	number=$(sed -n 's|.*/pr-\([0-9][0-9]*\)-[0-9a-f]*$|\1|p' <<<"$1")
	fetch_request "$number"
	review "refs/remotes/pull/$number"
	conclude "$2"
}

review() {
	git why review "HEAD...$1" --json >"$scratch/review.json"
	git why review "HEAD...$1" --format markdown >"$scratch/review.md"
	git why review "HEAD...$1" --format github
	cat "$scratch/review.md" >>"${GITHUB_STEP_SUMMARY:-/dev/null}"
}

# update_comment NUMBER adds no comment that has nothing to say.
update_comment() {
	local body id
	body=$(jq --null-input --arg mark "$mark" --rawfile text "$scratch/review.md" '{body: "\($mark)\n\($text)"}')
	id=$(find_comment "$1") || return
	if [ -n "$id" ]; then
		api PATCH "issues/comments/$id" "$body" >/dev/null
	elif jq --exit-status '[.[] | arrays[]] != []' "$scratch/review.json" >/dev/null; then
		api POST "issues/$1/comments" "$body" >/dev/null
	fi
}

# find_comment NUMBER prints the id of ours. Gitea gives every comment on each page.
find_comment() {
	local page comments id
	for page in $(seq 30); do
		comments=$(api GET "issues/$1/comments?per_page=100&page=$page") || return
		id=$(jq --arg mark "$mark" 'first(.[] | select(.body | startswith($mark)) | .id)' <<<"$comments")
		[ -z "$id" ] && [ "$(jq length <<<"$comments")" = 100 ] || break
	done
	echo "$id"
}

# conclude COMMIT sets the status "git-why" there, and fails as the check does.
conclude() {
	local status
	status=$(jq --arg check "$WHY_CHECK" --arg url "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/${GITHUB_RUN_ID-}" '{
		context: "git-why", target_url: $url,
		state: (if $check == "true" and .disturbed != [] then "failure" else "success" end),
		description: "\(.disturbed | length) disturbed, \(.kept | length) kept, \(.ended | length) ended, \(.added | length) added"
	}' "$scratch/review.json")
	api POST "statuses/$1" "$status" >/dev/null || refused status
	[ "$(jq -r .state <<<"$status")" = success ]
}

refused() {
	echo "::notice::The $1 could not be written, as happens with the read-only token of a fork. The review is in this job's summary."
}

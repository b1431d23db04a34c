# shellcheck shell=bash
# Saves the notes of merged requests. It pushes refs/notes/why, and no branch.

# merged_since COMMIT prints the numbers of the requests that have come in since,
# or lately if that commit is not known.
merged_since() {
	local range=(--max-count=20 HEAD) commit subject
	! git merge-base --is-ancestor "$1" HEAD 2>/dev/null || range=(--max-count=100 "$1..HEAD")
	git log --first-parent --format='%H %s' "${range[@]}" | while read -r commit subject; do
		if [[ $subject =~ \(#([0-9]+)\)$ ]]; then
			echo "${BASH_REMATCH[1]}"
		else
			request_of "$commit"
		fi
	done | sort -un
}

# request_of COMMIT asks as GitHub wants it, and then as Gitea does. A commit need have none.
request_of() {
	{ api GET "commits/$1/pulls" || api GET "commits/$1/pull"; } 2>/dev/null | jq 'if type == "array" then .[] else . end | .number' || true
}

# save NUMBERS first turns the trailers of each request into notes, since a squash
# may have dropped them. Those notes then find their commits on the branch.
save() {
	local tip number
	tip=$(git rev-parse HEAD)
	for number in $1; do
		fetch_request "$number" || continue # it is the number of an issue
		git switch --quiet --detach "refs/remotes/pull/$number"
		git why sync origin
	done
	git switch --quiet --detach "$tip"
	git why sync origin
}

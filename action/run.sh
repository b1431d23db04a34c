#!/usr/bin/env bash
# Does what the event calls for, on GitHub or Gitea. It works in a clone of its
# own, and runs nothing from a pull request.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=action/service.sh
. "$here/service.sh"
# shellcheck source=action/review.sh
. "$here/review.sh"
# shellcheck source=action/save.sh
. "$here/save.sh"

case $GITHUB_EVENT_NAME:$(event .action) in
pull_request*:closed)
	[ "$(event .pull_request.merged)" = true ] || exit 0
	clone "$(event .pull_request.base.ref)"
	save "$(event .pull_request.number)"
	;;
pull_request:* | pull_request_target:*)
	clone "$(event .pull_request.base.ref)"
	review_request "$(event .pull_request.number)" "$(event .pull_request.head.sha)"
	;;
merge_group:*)
	clone "$(event .merge_group.base_ref)"
	review_queued "$(event .merge_group.head_ref)" "$(event .merge_group.head_sha)"
	;;
push:* | workflow_dispatch:* | schedule:*)
	[[ $GITHUB_REF == refs/heads/* && $(event .deleted) != true ]] || exit 0
	clone "$GITHUB_REF"
	save "$(merged_since "$(event .before)")"
	;;
*)
	echo "::error::git-why has nothing to do on $GITHUB_EVENT_NAME: run it on pull_request, merge_group and push"
	exit 1
	;;
esac

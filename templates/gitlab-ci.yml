# Two jobs of git-why for GitLab. docs/teams.md says how to include them.
#
# WHY_TOKEN is a project access token. With the scope "api" the review becomes a
# comment, and with "write_repository" the notes are saved. No branch is pushed.

.git-why:
  image: golang:1.26
  needs: []
  variables:
    GIT_DEPTH: "0"
    GIT_STRATEGY: clone
    WHY_VERSION: latest
    WHY_CHECK: "true"
  before_script:
    - |
      command -v git-why >/dev/null || CGO_ENABLED=0 go install "github.com/gitwhy/git-why/cmd/git-why@$WHY_VERSION"
      command -v jq >/dev/null || { apt-get update -qq && apt-get install -y -qq jq >/dev/null; }
      git config user.name git-why
      git config user.email git-why@localhost
      git config credential.helper '!f() { echo username=gitlab-ci-token; echo "password=${WHY_TOKEN:-$CI_JOB_TOKEN}"; }; f'
      api() {
        printf 'PRIVATE-TOKEN: %s\n' "${WHY_TOKEN-}" |
          curl --silent --show-error --fail --max-time 60 --header @- --request "$1" "$CI_API_V4_URL/projects/$2" "${@:3}"
      }

why-review:
  extends: .git-why
  interruptible: true
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - |
      # In a fork, origin is the fork. With merged results, HEAD holds the work of others too.
      git fetch --quiet --no-tags "$CI_MERGE_REQUEST_PROJECT_URL.git" \
        "+refs/heads/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME:refs/remotes/target/base" '+refs/notes/why*:refs/notes/remotes/target/why*'
      range=refs/remotes/target/base...${CI_MERGE_REQUEST_SOURCE_BRANCH_SHA:-$CI_COMMIT_SHA}

      update_comment() {
        local mark='<!-- git-why -->' notes=$CI_MERGE_REQUEST_PROJECT_ID/merge_requests/$CI_MERGE_REQUEST_IID/notes page list id
        { echo "$mark" && git why review "$range" --format markdown; } >.git/why-comment || return
        for page in $(seq 30); do
          list=$(api GET "$notes?sort=asc&per_page=100&page=$page") || return
          id=$(jq --arg mark "$mark" 'first(.[] | select(.body | startswith($mark)) | .id)' <<<"$list")
          [ -z "$id" ] && [ "$(jq length <<<"$list")" = 100 ] || break
        done
        if [ -n "$id" ]; then
          api PUT "$notes/$id" --data-urlencode body@.git/why-comment >/dev/null
        elif git why review "$range" --json | jq --exit-status '[.[] | arrays[]] != []' >/dev/null; then
          api POST "$notes" --data-urlencode body@.git/why-comment >/dev/null
        fi
      }
      if [ -z "${WHY_TOKEN-}" ] || ! update_comment; then
        echo "No comment was written, as happens without WHY_TOKEN, which a fork lacks. Here is the review."
      fi
      git why review "$range" --check="$WHY_CHECK"

why-save:
  extends: .git-why
  rules:
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - |
      git remote set-url origin "$CI_PROJECT_URL.git"
      range=(--max-count=20 HEAD)
      ! git merge-base --is-ancestor "$CI_COMMIT_BEFORE_SHA" HEAD 2>/dev/null || range=(--max-count=100 "$CI_COMMIT_BEFORE_SHA..HEAD")
      requests=$(for commit in $(git rev-list --first-parent "${range[@]}"); do
        git log -1 --format=%B "$commit" | sed -n 's/.*!\([0-9][0-9]*\))*$/\1/p'
        api GET "$CI_PROJECT_ID/repository/commits/$commit/merge_requests" 2>/dev/null | jq '.[].iid' || true
      done | sort -un)

      # Turn the trailers of each request into notes, since a squash may have dropped them.
      for number in $requests; do
        git fetch --quiet --no-tags origin "+refs/merge-requests/$number/head:refs/remotes/request/$number" || continue
        git switch --quiet --detach "refs/remotes/request/$number"
        git why sync origin
      done
      git switch --quiet --detach "$CI_COMMIT_SHA"
      git why sync origin

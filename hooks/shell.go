package hooks

// These are the pieces of a shim, in POSIX shell. A commit runs three shims and
// a rebase two for each pick, so they decide with built-in commands alone.
// None ends the shell on success, as lines that others append must still run.

const runScript = `why_run() {
	[ -x "$why_program" ] || why_program=$(command -v git-why) || return 0
	"$why_program" hook @HOOK@ "$@" >/dev/null || :
}
`

const waitingScript = `why_waiting() { [ -d "$why_dir/why/pending" ] || [ -d .why/spool ] || why_elsewhere; }
why_elsewhere() {
	[ -f "$why_dir/commondir" ] || { [ -d "$why_dir/why/spare" ]; return; }
	[ -d "$why_dir/../../why/spare" ] || [ -d "$why_dir/../../why/pending" ]
}
`

const prepareGate = `why_wanted() {
	if [ -e "$why_dir/MERGE_MSG" ] || [ -e "$why_dir/SQUASH_MSG" ]; then
		[ ! -d "$why_dir/rebase-merge" ] || return
		# This commit may inherit records, and git forgets that before post-commit.
		[ ! -e "$why_dir/why/settled" ] || rm -f "$why_dir/why/settled" 2>/dev/null
		[ -e "$why_dir/MERGE_HEAD" ] || return 0
	fi
	why_waiting || [ -e "$why_dir/why/origins" ] || [ -e "$why_dir/why/export" ]
}
`

const postCommitGate = `why_wanted() {
	if [ -d "$why_dir/rebase-merge" ]; then
		[ -e "$why_dir/rebase-merge/amend" ] && why_waiting
		return
	fi
	why_waiting || [ ! -e "$why_dir/why/settled" ] || [ -e "$why_dir/MERGE_MSG" ] || [ -e "$why_dir/why/export" ] ||
		why_after_reset || why_in_message 2>/dev/null <"$why_dir/COMMIT_EDITMSG"
}
why_after_reset() {
	if [ -d "$why_dir/reftable" ]; then
		case $(git log -g -2 --no-show-signature --format=%gs 2>/dev/null) in
		"" | *reset:*) return 0 ;;
		esac
	fi
	[ -e "$why_dir/ORIG_HEAD" ] && ! [ "$why_dir/why/settled" -nt "$why_dir/ORIG_HEAD" ]
}
why_in_message() {
	why_lines=0
	while read -r why_line || [ -n "$why_line" ]; do
		case $why_line in
		*[Ww][Hh][Yy]:*) return 0 ;;
		*" >8 ------------------------") return 1 ;;
		esac
		# The shell reads a byte at a time, so the program is quicker for a long one.
		[ $((why_lines += 1)) -lt 200 ] || return 0
	done
	return 1
}
`

// postRewriteGate leaves an amend within a rebase to the call at its end. Git makes
// that call only if it has itself rewritten a commit.
const postRewriteGate = `why_wanted() {
	[ "${1-}" = amend ] || return 0
	[ ! -e "$why_dir/rebase-merge/rewritten-list" ] && [ ! -e "$why_dir/rebase-merge/rewritten-pending" ]
}
`

const feedScript = `why_feed() { [ -z "$why_input" ] || printf '%s\n' "$why_input" 2>/dev/null; }
why_rewind() {
	[ -z "$why_input" ] || command exec <<-END || :
	$why_input
	END
}
`

// keptScript runs the hook whose place we took. That lies in a folder beside
// the hooks folder, so it has its old name and depth, and links give it its old
// neighbours.
const keptScript = `why_hooks=${0%/*}; why_hooks=${why_hooks%/}; why_hooks=${why_hooks%` + keptSuffix + `}
why_folder=$why_hooks` + keptSuffix + ` why_name=@HOOK@
[ -d "$why_folder" ] || why_folder=$why_hooks/../${why_folder##*/}
why_kept() {
	for why_file in "$why_hooks"/* "$why_hooks"/.[!.]*; do
		why_file=${why_file##*/}
		case $why_file in *.sample | @HOOKS@) continue ;; esac
		[ ! -e "$why_hooks/$why_file" ] || [ -e "$why_folder/$why_file" ] ||
			ln -s "../${why_hooks##*/}/$why_file" "$why_folder/" 2>/dev/null
	done
	[ ! -f "$why_folder/$why_name" ] || [ ! -x "$why_folder/$why_name" ] || "$why_folder/$why_name" "$@"
}
if [ -L "$0" ]; then
	# Another hook is a link to the one that was here.
	! [ "$why_folder/${0##*/}" -ef "$why_folder/$why_name" ] || why_name=${0##*/}
	why_kept "$@"
	exit
fi
`

const lfsScript = `# Git LFS cannot add its hook while this file is here, and would upload nothing.
if [ -d "${0%/*}/../lfs/objects" ] && command -v git-lfs >/dev/null; then
	why_feed | git lfs pre-push "$@" || exit
fi
`

// configCommand is what git's configuration runs. It names no absolute path, so
// the repository can be moved. Git adds the hook's arguments at its end.
func configCommand(hook string) string {
	return `d=${GIT_DIR:-.git}; [ ! -f "$d/commondir" ] || d=$d/../..; ` +
		`f=$d/` + scriptFolder + `/` + hook + `; [ ! -f "$f" ] || . "$f"`
}

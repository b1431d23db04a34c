# Completion of git-why for bash.

# Takes the words after "why", up to the cursor.
__git_why_complete() {
	local kind line reply=()
	{
		read -r kind
		while IFS= read -r line; do
			reply+=("$line")
		done
	} < <(git why complete -- "$@" 2>/dev/null)

	COMPREPLY=()
	[[ $kind == path ]] && return 0 # no reply leaves file names to readline
	compopt +o default +o bashdefault 2>/dev/null
	if [[ $kind == rev || $kind == remote ]] && declare -F __git_remotes >/dev/null; then
		local cur=${*: -1}
		cur=${cur#--*=}
		[[ $kind == rev ]] && __git_complete_revlist
		[[ $kind == remote ]] && __gitcomp_nl "$(__git_remotes)"
	fi
	for line in "${reply[@]}"; do
		if [[ $kind == id && ${#reply[@]} -gt 1 && ${COMP_TYPE-} == 63 ]]; then
			COMPREPLY+=("${line/$'\t'/  }") # only listed, so there is room for the decision
		else
			COMPREPLY+=("${line%%$'\t'*} ")
		fi
	done
}

# Git's own completion calls this for "git why", and sets words and cword.
_git_why() {
	local first=$((${__git_cmd_idx:-1} + 1))
	__git_why_complete "${words[@]:first:cword-first}" "$cur"
}

__git_why_direct() {
	local line=${COMP_LINE:0:COMP_POINT} words
	read -ra words <<<"$line"
	[[ $line == *' ' ]] && words+=('')
	__git_why_complete "${words[@]:1}"
}

complete -o bashdefault -o default -o nospace -F __git_why_direct git-why

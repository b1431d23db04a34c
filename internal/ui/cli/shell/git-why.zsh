#compdef git-why
#description record why code exists, and ask any line for its reason

# Completion of git-why for zsh, whose completion of git calls this for "git why".
_git-why() {
	local -a reply
	reply=("${(@f)$(git why complete -- "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)}")
	local kind=$reply[1]
	shift reply
	compset -P 1 '--[a-z-]##='
	case $kind in
	path) _files ;;
	rev) (( $+functions[__git_commit_ranges] )) && __git_commit_ranges ;;
	remote) (( $+functions[__git_remotes] )) && __git_remotes ;;
	*)
		reply=("${(@)${(@)${(@)reply%$'\t'}//:/\\:}/$'\t'/:}")
		_describe -V -t "${kind}s" "$kind" reply
		;;
	esac
}

if [[ $funcstack[1] == _git-why ]]; then
	_git-why "$@" # loaded from $fpath
else
	compdef _git-why git-why
fi

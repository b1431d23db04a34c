# Completion of git-why for fish, whose completion of git uses it for "git why".

function __git_why_complete
    set -l words (commandline -opc)
    set -l token (commandline -ct)
    set -l reply (git why complete -- $words[2..] "$token" 2>/dev/null)
    set -l flag (string match -r -- '^--[a-z-]+=' "$token")
    switch "$reply[1]"
        case path
            set -a reply (__fish_complete_path (string replace -r -- '^--[a-z-]+=' '' "$token"))
        case rev
            set -a reply HEAD (git for-each-ref --format='%(refname:short)' refs/heads refs/tags refs/remotes 2>/dev/null)
        case remote
            set -a reply (git remote 2>/dev/null)
    end
    for line in $reply[2..]
        printf '%s%s\n' "$flag" $line
    end
end

complete -c git-why -e
complete -c git-why -f -k -a '(__git_why_complete)'

# Completion of git-why for fish. It hooks into "git" by itself, because fish 3.6.0
# does not hand "git why" over to the completion of "git-why".

# Prints the place of the word that names us: "git-why", or "why" after git's own options.
function __git_why_place
    set -l words (commandline -opc)
    string match -q '*git-why' -- $words[1]; and echo 1; and return
    set -l i 2
    while string match -q -- '-*' "$words[$i]"
        contains -- $words[$i] -C -c --git-dir --work-tree --namespace; and set i (math $i + 1)
        set i (math $i + 1)
    end
    test "$words[$i]" = why; and echo $i
end

function __git_why_complete
    set -l words (commandline -opc)
    set -e words[1..(__git_why_place)]
    set -l token (commandline -ct)
    set -l reply (git why complete -- $words "$token" 2>/dev/null)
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

complete -c git-why -f -k -a '(__git_why_complete)'
complete -c git -f -k -n '__git_why_place >/dev/null' -a '(__git_why_complete)'

# shellcheck shell=bash
# The things that happen to a project in the tests, by name. Every script in the sandbox can use them.

# save FILE [LINE]: appends a line and commits it, past the commit guard.
save() {
    mkdir -p "$(dirname "$1")"
    echo "${2:-line $RANDOM$RANDOM}" >>"$1"
    git add -f "$1"
    git commit -qnm "Update $1"
}

# edit FILE OLD NEW: replaces words in the work tree. Like the next two, it fails if they are not there.
edit() {
    grep -qF -- "$2" "$1"
    OLD=$2 NEW=$3 perl -pi -e 's/\Q$ENV{OLD}\E/$ENV{NEW}/' "$1"
}

# replace_lines FILE WORDS LINE
replace_lines() {
    grep -qF -- "$2" "$1"
    WORDS=$2 LINE=$3 perl -pi -e 's/.*\Q$ENV{WORDS}\E.*/$ENV{LINE}/' "$1"
}

# drop_lines FILE WORDS
drop_lines() {
    grep -qF -- "$2" "$1"
    WORDS=$2 perl -ni -e 'print unless /\Q$ENV{WORDS}\E/' "$1"
}

commit_edits() { git commit -qam "${1:-Tidy}"; }
amend() { git commit -qa --amend --no-edit; }
revert() { git revert --no-edit HEAD >/dev/null; }
commit_move() { git mv "$1" "$2"; commit_edits Move; }
commit_deletion() { git rm -q "$1"; commit_edits Drop; }

# Gives main a commit, and comes back to topic.
advance() {
    git switch -q main
    save docs/faq.md
    git switch -q topic
}

# merge_topic [FLAGS]: merges it into main, and stays there.
merge_topic() {
    git switch -q main
    git merge -q --no-edit "$@" topic
}

# Squash-merges topic into main, and deletes it.
squash() {
    merge_topic --squash >/dev/null
    git commit -qnm 'Topic (#1)'
    git branch -qD topic
}

# Drops every object that no ref reaches.
forget() {
    rm -f .git/ORIG_HEAD
    git reflog expire --expire=now --all
    git gc -q --prune=now
}

# prompt WORDS, answer WORDS: what Claude Code sends its checkpoint hook as a turn starts and ends.
prompt() { checkpoint '"hook_event_name": "UserPromptSubmit", "prompt"' "$1"; }
answer() { checkpoint '"hook_event_name": "Stop", "last_assistant_message"' "$1"; }
checkpoint() { echo "{\"session_id\": \"${SESSION:-one}\", $1: \"$2\"}" | takeover hook checkpoint --agent claude; }

# Edits one file and adds another, without committing.
start_paging() {
    echo 'def next_page(): pass' >>src/page.py
    echo 'PAGE_SIZE = 50' >src/paging.py
}

# Throws away all that is not committed.
wipe() {
    git reset -q --hard
    git clean -qfd
    forget
}

# Starts a rebase on main that stops at its first commit.
start_rebase() { GIT_SEQUENCE_EDITOR='sed -i.bak s/^pick/edit/' git rebase -qi main 2>&1; }

# enter_clone [FLAGS]: clones the remote beside the project, as if over a network.
enter_clone() {
    git -C ../origin.git config uploadpack.allowFilter true
    git clone -q "$@" "file://$PWD/../origin.git" ../clone
    cd ../clone || return
}

# object_file REVISION
object_file() { echo ".git/objects/$(git rev-parse "$1" | sed 's,..,&/,')"; }
lose_object() { rm -f "$(object_file "$1")"; }

corrupt_object() {
    local file
    file=$(object_file "$1")
    rm -f "$file"
    echo garbage >"$file"
}

# break_git COMMAND: from now on, git fails for that command.
break_git() {
    local real
    real=$(command -v git)
    cat >../bin/git <<SCRIPT
#!/bin/sh
[ "\$1" != $1 ] || { echo "fatal: simulated" >&2; exit 128; }
exec $real "\$@"
SCRIPT
    chmod +x ../bin/git
    hash -r
}

# shellcheck shell=bash
# What has happened in the sample project when the READMEs' examples begin. The note comes on standard input.
takeover install > /dev/null
mkdir .handoff
cat > .handoff/latest.md

# A colleague does the first step, and drops a function.
echo 'def show_discount(): return discount()' >> src/page.py
git commit -qam 'Show the discount'
perl -ni -e 'print unless /def reserve/' src/stock.py
git commit -qam 'Tidy up'

# An agent's session ends without a note.
echo 'def receipt(): pass' > src/receipt.py
echo '{"hook_event_name": "Stop", "session_id": "one"}' | takeover hook checkpoint --agent claude > /dev/null
# Only a clone's first brief explains checkpoints.
takeover brief > /dev/null

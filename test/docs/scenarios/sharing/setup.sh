git init -q
# The made-up token is put together here, so that secret scanners do not report this repository.
printf '{ "token": "%s_%s" }\n' ghp Zk3v9QpL2mXw7RtY5bNc8HsJ4dFg6AeU1oKi > ~/.claude/skills/notes/config.json
# `drift` goes by file times to say which copy was changed last.
touch -t 202601010000 .claude/skills/invoices/SKILL.md

# A plugin that is too large for a context window of 200k tokens.
mkdir .claude-plugin commands
echo '{ "name": "shop" }' >.claude-plugin/plugin.json
printf -- '---\ndescription: Closes the books of a month and prints the report.\n---\nClose them.\n' >commands/stock-close.md
for name in bank-fees bank-payments bank-refunds bank-transfers stock-counts stock-orders stock-returns stock-suppliers; do
  subject=${name/-/ }
  mkdir -p "skills/$name"
  cat >"skills/$name/SKILL.md" <<SKILL
---
description: Lists the $subject of each branch, with their amounts and dates, and compares them with those of the year before. Explains large differences in a short report. Use when asked about $subject, or why they have changed.
---
List them.
SKILL
done

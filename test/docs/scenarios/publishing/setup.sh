git init -q -b main
git add .
git -c user.name=Ada -c user.email=ada@example.com commit -q -m 'Publish the shop plugin'
sed -i 's/who has not paid/about debts/; 3a allowed-tools: Bash(curl *)' skills/invoices/SKILL.md

import type { Command } from 'commander';

/** The commands by task, in the order of `--help`, each with the arguments of its examples. */
const TASKS: Record<string, Record<string, readonly string[]>> = {
  'Find and fix problems:': {
    check: ['', 'skills/invoices --fix', '--strict --format github'],
    rules: ['', 'broken-link'],
    diff: ['--base origin/main'],
  },
  'See what the model gets:': {
    tree: ['', '--target codex'],
    preview: ['', "'/invoices March'"],
    usage: [''],
  },
  'Write and improve skills:': {
    new: ['release-notes --template task'],
    split: ['skills/invoices --to 3000'],
    tune: ['invoices --dry-run', 'invoices --candidate "Lists overdue invoices. Use when asked who has not paid."'],
    distill: ['--sessions', '--sessions --apply'],
  },
  'Test skills on your agent:': {
    try: ['"Who has not paid yet?"'],
    trace: ['session.jsonl'],
    eval: ['add session.jsonl --skill invoices', 'run invoices', 'compare --skill invoices'],
  },
  'Share and publish:': {
    installs: [''],
    bundle: ['skills/invoices --name billing --out billing-plugin'],
    move: ['invoices --to personal'],
    copy: ['invoices --to personal'],
    drift: ['', '--diff'],
  },
  'Other commands:': {
    restore: ['', '--list'],
    lsp: ['--stdio'],
  },
};

/** Groups the program's commands by task, and adds the examples to their own help. */
export function addHelp(program: Command): void {
  const order = Object.values(TASKS).flatMap((commands) => Object.keys(commands));
  for (const [task, commands] of Object.entries(TASKS))
    for (const [name, examples] of Object.entries(commands)) {
      const lines = examples.map((args) => `  skillwright ${name} ${args}`.trimEnd());
      program.commands
        .find((command) => command.name() === name)
        ?.helpGroup(task)
        .addHelpText('after', `\nExamples:\n${lines.join('\n')}`);
    }
  // Commander shows the groups in the order in which their commands were added.
  (program.commands as Command[]).sort((a, b) => order.indexOf(a.name()) - order.indexOf(b.name()));
  program
    .commandsGroup('Other commands:')
    .helpCommand('help [command]', 'show the options and examples of a command')
    .addHelpText('after', '\nTo get started, run "skillwright check" in your project.');
}

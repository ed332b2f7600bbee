import fs from 'node:fs';
import { expect, it } from 'vitest';

const { commands, menus } = JSON.parse(fs.readFileSync('package.json', 'utf8')).contributes;

it('gives every command a condition for the palette, except those that a first-time user needs', () => {
  const conditional = menus.commandPalette.map(({ command }) => command);
  const always = commands.filter(({ command }) => !conditional.includes(command)).map(({ title }) => title);
  expect(always.sort()).toEqual(['New skill…', 'Open overview', 'Show log']);
});

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { skillText } from '../support/skills';
import { afterSeeing, dismiss, pick, runCommand } from './support/commands';
import { replaceText, reviewShows, show, tabs } from './support/editor';
import { until } from './support/until';
import { addSkill, read } from './support/workspace';

const PROJECT_TEXT = skillText('', 'The project wording.\n');
const PERSONAL_TEXT = skillText('', 'The personal wording.\n');

const showsDifference = (before: RegExp, after: RegExp) => () =>
  Promise.all([reviewShows('before', before), reviewShows('after', after)]);

async function addTwoCopies(name: string) {
  const personal = await addSkill(name, PERSONAL_TEXT, 'Personal');
  const project = await addSkill(name, PROJECT_TEXT);
  return { personal, project };
}

describe('changes', () => {
  it('shows the difference first, and writes nothing on Discard', async () => {
    const { personal, project } = await addTwoCopies('cancelled');
    const difference = showsDifference(/The personal wording/, /The project wording/);
    await runCommand('skillwright.copy', {
      on: project.row,
      answers: [pick('personal'), afterSeeing(difference, pick('Discard'))],
    });
    assert.equal(read(personal.file), PERSONAL_TEXT);
    await until(() => tabs().length === 0, 'the difference to close');
  });

  it('writes nothing if the tab of the review is closed', async () => {
    const { personal, project } = await addTwoCopies('closed-review');
    await runCommand('skillwright.copy', { on: project.row, answers: [pick('personal'), dismiss('quick pick')] });
    assert.equal(read(personal.file), PERSONAL_TEXT);
  });

  it('plans with edits that were not saved yet', async () => {
    const { personal, project } = await addTwoCopies('unsaved');
    await replaceText(await show(project.file), 'project wording', 'newest wording');
    await runCommand('skillwright.copy', { answers: [pick('personal'), pick('Apply')] });
    assert.match(read(personal.file), /The newest wording/);
  });

  it("saves the skill's scripts too, and no other file", async () => {
    const { personal, project } = await addTwoCopies('scripted');
    const other = await addSkill('unrelated', PROJECT_TEXT);
    const script = project.file.replace('SKILL.md', 'run.sh');
    writeFileSync(script, 'echo old');
    await replaceText(await show(script), 'old', 'new');
    await replaceText(await show(other.file), 'project wording', 'unsaved wording');
    await runCommand('skillwright.copy', { on: project.row, answers: [pick('personal'), pick('Apply')] });
    assert.equal(read(personal.file.replace('SKILL.md', 'run.sh')), 'echo new');
    assert.equal(read(other.file), PROJECT_TEXT);
  });

  it('restores what was replaced', async () => {
    const { personal, project } = await addTwoCopies('replaced');
    const { message } = await runCommand('skillwright.copy', {
      on: project.row,
      answers: [pick('personal'), pick('Apply')],
    });
    assert.equal(read(personal.file), PROJECT_TEXT);
    assert.match(message, /Restore replaced files/);

    const difference = showsDifference(/The project wording/, /The personal wording/);
    await runCommand('skillwright.restore', {
      answers: [pick('copy replaced --to personal'), afterSeeing(difference, pick('Apply'))],
    });
    assert.equal(read(personal.file), PERSONAL_TEXT);
  });

  it('says so when there is nothing to restore', async () => {
    await runCommand('skillwright.restore', { refusal: /no backup/ });
  });
});

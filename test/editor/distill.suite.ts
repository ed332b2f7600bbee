import assert from 'node:assert/strict';
import { afterSeeing, enter, pick, runCommand } from './support/commands';
import { reviewShows } from './support/editor';
import { inHome, read, rereadDisk, write } from './support/workspace';

const MEMORY = inHome('.outheis/human/memory/feedback.md');
const SKILLS = inHome('.outheis/human/skills/common.md');
const LESSON = 'Use kilometres instead of miles';

describe('distill', () => {
  it('writes a repeated correction into a skill, and then has nothing left to propose', async () => {
    const before = read(MEMORY);
    const difference = () => reviewShows('after', new RegExp(`^- ${LESSON}`, 'm'));
    await runCommand('skillwright.distill', {
      answers: [
        pick(LESSON),
        enter(`${LESSON}, always`),
        pick('Keep the memory entries'),
        afterSeeing(difference, pick('Apply')),
      ],
    });
    assert.ok(read(SKILLS).includes(`- ${LESSON}, always\n`));
    assert.equal(read(MEMORY), before);

    const { message } = await runCommand('skillwright.distill');
    assert.equal(message, 'No repeated correction was found to add to a skill.');
  });

  it('removes the memory entries that the lesson replaces, on request', async () => {
    await runCommand('skillwright.distill', {
      answers: [pick(LESSON), enter(LESSON), pick('Remove the memory entries that it replaces'), pick('Apply')],
    });
    assert.doesNotMatch(read(MEMORY), /kilometres|km/);
    assert.match(read(MEMORY), /train times/);
  });

  it('asks which wish holds after a change of mind', async () => {
    write(MEMORY, `${'- Use emojis\n'.repeat(3)}- No more emojis\n`);
    await rereadDisk();
    const { dialogs } = await runCommand('skillwright.distill', {
      answers: [pick('Conflict: Use emojis'), pick('No more emojis'), enter('No more emojis'), pick('Apply')],
    });
    assert.deepEqual(dialogs[1].labels, ['Use emojis', 'No more emojis', 'Write nothing']);
    assert.match(read(SKILLS), /^- No more emojis$/m);

    const { message } = await runCommand('skillwright.distill');
    assert.equal(message, 'No repeated correction was found to add to a skill.');
  });
});

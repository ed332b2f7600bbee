import { describe, expect, it } from 'vitest';
import { readFixtures } from '../support/fixture-format.mjs';
import { differencesIn } from '../support/fixtures';

const PROJECTS = readFixtures();

describe.each([...new Set(PROJECTS.map(({ rule }) => rule))])('%s', (rule) => {
  it('reports what its fixtures mark, and nothing else', () => {
    const failures = PROJECTS.filter((project) => project.rule === rule).flatMap((project) => {
      const differences = differencesIn(project);
      return differences.length > 0 ? [`${project.place} ${project.title}`, ...differences] : [];
    });
    if (failures.length > 0) expect.fail(`The findings differ from the marks.\n${failures.join('\n')}`);
  });
});

import { describe, expect, it } from 'vitest';
import { RULE_IDS } from '../../server/src/workspace/rules';
import { readFixtures, stripMarks } from '../support/fixture-format.mjs';
import { differencesIn } from '../support/fixtures';

const PROJECTS = readFixtures();

it('has no folder of fixtures for a rule that does not exist', () =>
  expect(PROJECTS.filter(({ rule }) => !RULE_IDS.includes(rule)).map(({ place }) => place)).toEqual([]));

describe.each(RULE_IDS)('%s', (rule) => {
  const projects = PROJECTS.filter((project) => project.rule === rule);

  it('has a fixture that it reports, and an example for its documentation', () => {
    const reported = projects.filter(({ files }) => files.some(({ marks }) => marks.some((mark) => !mark.rule)));
    expect(reported.length, `Add a fixture to test/fixtures/${rule}.`).toBeGreaterThan(0);
    // An author can do nothing about a bug in a rule, so there is no fixed text to show.
    if (rule === 'internal-error') return;
    expect(reported, 'Add a %reported block with a mark in it.').toContain(projects.find(({ half }) => half));
  });

  it('reports what its fixtures mark, and nothing else', () => {
    const failures = projects.flatMap((project) => {
      const differences = differencesIn(project);
      return differences.length > 0 ? [`${project.place} ${project.title}`, ...differences] : [];
    });
    if (failures.length > 0) expect.fail(`The findings differ from the marks.\n${failures.join('\n')}`);
  });
});

it('shows the findings that are missing and those that are unexpected', () => {
  const marked = '---\ndescription: Lists overdue invoices.\n«model»: sonet\n---\n';
  const files = [{ path: 'skills/billing/SKILL.md', flags: [], ...stripMarks(marked) }];
  expect(differencesIn({ rule: 'misspelt-name', files })).toEqual([
    expect.stringMatching(/- missing: misspelt-name warning in skills.billing.SKILL.md\s+«model»: sonet$/),
    expect.stringMatching(/\+ unexpected: misspelt-name warning in skills.billing.SKILL.md\s+model: «sonet»\s+\w/),
  ]);
});

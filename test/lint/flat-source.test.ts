import { describe, expect, it } from 'vitest';
import { applyEdits } from '../../server/src/base/span';
import { findingsOf } from '../../server/src/workspace/findings';
import { projectOf } from '../support/memory';

const marketplace = (entry) => JSON.stringify({ name: 'acme', owner: { name: 'Acme' }, plugins: [entry] }, null, 2);
const url = 'https://example.com/shop.git';

describe.each(['.claude-plugin', '.github/plugin'])('a remote source without a map in %s', (folder) => {
  it.each([
    [
      { name: 'shop', source: 'github', repo: 'acme/shop' },
      { source: 'github', repo: 'acme/shop' },
    ],
    [
      { url, ref: 'v1', name: 'shop', source: 'git-subdir', path: 'a,b', sha: 'a'.repeat(40) },
      { source: 'git-subdir', url, path: 'a,b', ref: 'v1', sha: 'a'.repeat(40) },
    ],
  ])('is fixed in %j', (entry, source) => {
    const file = `/p/${folder}/marketplace.json`;
    const text = marketplace(entry);
    const findings = findingsOf(projectOf({ [file]: text }), file);
    expect(findings).toHaveLength(1);
    const fixed = applyEdits(text, findings[0].fixes[0].edits);
    expect(JSON.parse(fixed).plugins).toEqual([{ name: 'shop', source }]);
    expect(findingsOf(projectOf({ [file]: fixed }), file)).toEqual([]);
  });
});

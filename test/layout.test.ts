import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';

const sources = new Map(
  ['server/src', 'client/src']
    .flatMap((root) => readdirSync(root, { recursive: true }).map((file) => `${root}/${file}`.replaceAll('\\', '/')))
    .filter((file) => file.endsWith('.ts'))
    .map((file) => [file, readFileSync(file, 'utf8')]),
);

function importsOf(file) {
  const paths = [...sources.get(file).matchAll(/(?:from |import\()'(\.[^']*)'/g)];
  return paths
    .map(([, relative]) => path.posix.join(file, '..', relative))
    .flatMap((stem) => [`${stem}.ts`, `${stem}/index.ts`])
    .filter((target) => sources.has(target));
}

describe('the source', () => {
  it('has no import circles, not even of types', () => {
    const circles = [];
    const done = new Set();
    function visit(file, trail) {
      if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(' > '));
      if (done.has(file) || trail.includes(file)) return;
      for (const target of importsOf(file)) visit(target, [...trail, file]);
      done.add(file);
    }
    for (const file of sources.keys()) visit(file, []);
    expect(circles).toEqual([]);
  });

  it('names Claude Code only in hosts/ and components/, and where it is driven or its transcripts are read', () => {
    const mayName = /\/(hosts|components|evals|traces)\/|protocol\/evals/;
    const naming = [...sources].filter(([file, text]) => !mayName.test(file) && /Claude Code|\.claude\b/.test(text));
    expect(naming.map(([file]) => file)).toEqual([]);
  });
});

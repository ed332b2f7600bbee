// Stems the word lists of server/src/language, which at start-up would cost more than judging a thousand descriptions.
import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';

export async function generateStems() {
  const { outputFiles } = await build({
    entryPoints: ['server/src/language/languages.ts'],
    bundle: true,
    format: 'esm',
    write: false,
  });
  const { LANGUAGES } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  const stemsOf = ({ stem = (word) => word }, words) => [...new Set(words.trim().split(/\s+/).map(stem))].join(' ');
  const entries = LANGUAGES.map((language) => [
    language.code,
    Object.fromEntries(['generic', 'praise', 'frame'].map((kind) => [kind, stemsOf(language, language[kind])])),
  ]);
  writeFileSync(
    'server/src/language/stems.generated.mjs',
    `export const STEMS = ${JSON.stringify(Object.fromEntries(entries))};\n`,
  );
}

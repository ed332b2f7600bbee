// Stems the word lists of server/src/prose/vocabulary, which at start-up would cost more than most checks do.
import { readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const STOP_WORD_PACKAGES = { en: 'english', de: 'german', fr: 'french', es: 'spanish' };

/** The text under each `[heading]`. */
function listsOf(code) {
  const text = readFileSync(`server/src/prose/vocabulary/${code}.txt`, 'utf8');
  return Object.fromEntries([...text.matchAll(/^\[(\w+)\]([^[]*)/gm)].map(([, name, words]) => [name, words.trim()]));
}

async function vocabularyOf({ code, stem = (word) => word }) {
  const { stop, same = '', ...classes } = listsOf(code);
  const library = STOP_WORD_PACKAGES[code] && (await import(`@orama/stopwords/${STOP_WORD_PACKAGES[code]}`));
  const stopWords = (library?.stopwords ?? []).filter((word) => !word.includes(' '));
  const stemsOf = (words) => [...new Set(words.split(/\s+/).map(stem))].join(' ');
  // "News" has the stem of "new". A word that is evidence stays whole where a word that is none has its stem.
  const takenStems = new Set(
    stemsOf([classes.plain, classes.empty, classes.praise, classes.frame].join(' ')).split(' '),
  );
  const keysOf = (word) => (takenStems.has(stem(word)) && stem(word) !== word ? `${word} ${word}s` : stem(word));
  // "General" has the stem of "generate", and must not count as that action.
  const actionStems = new Set(stemsOf(classes.action).split(' '));
  const emptyKeyOf = (word) => (actionStems.has(stem(word)) ? word : stem(word));
  const keyFunctions = { field: keysOf, everyday: keysOf, empty: emptyKeyOf };
  const entryOf = ([name, words]) => [name, [...new Set(words.split(/\s+/).map(keyFunctions[name] ?? stem))].join(' ')];
  // A field also stays whole where it has the stem of a thing, as "marketing" has that of "market".
  for (const word of classes.everyday.split(/\s+/)) if (stem(word) === word) takenStems.add(word);
  return {
    stop: [...stopWords, ...stop.split(/\s+/)].join(' '),
    classes: Object.fromEntries(Object.entries(classes).map(entryOf)),
    same: same.split(/\r?\n/).filter(Boolean).map(stemsOf),
  };
}

export async function generateVocabularies() {
  const entryPoints = ['server/src/prose/languages/index.ts'];
  const { outputFiles } = await build({ entryPoints, bundle: true, format: 'esm', write: false });
  const { LANGUAGES } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  const entries = await Promise.all(LANGUAGES.map(async (language) => [language.code, await vocabularyOf(language)]));
  writeFileSync(
    'server/src/prose/vocabularies.generated.mjs',
    `export const VOCABULARIES = ${JSON.stringify(Object.fromEntries(entries))};\n`,
  );
}

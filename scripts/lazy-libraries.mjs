// Parsing code is most of what checking one skill costs, and most skills need few of the libraries. This esbuild
// plugin moves each into a file of its own under dist/lib, which is loaded when one of its exports is first used.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';

const VALIDATORS = path.resolve('server/src/schemas/validators.generated.mjs');
const LIBRARIES =
  /^(?:yaml|unbash|picomatch|picocolors|get-east-asian-width|jsonc-parser|gray-matter|@lezer\/markdown|@orama\/stemmers\/\w+)$|\/validators\.generated\.mjs$/;

/** Every skill is validated, and finding a file costs more than parsing its schemas. */
const ALWAYS_NEEDED = path.join('skill', 'schema.ts');

const libraryOf = (specifier) => (specifier.startsWith('.') ? 'validators' : specifier);

/** For each library, the values that the server's code imports from it. */
function importedNames() {
  const names = new Map();
  for (const file of readdirSync('server/src', { recursive: true }).filter((each) => each.endsWith('.ts'))) {
    if (file === ALWAYS_NEEDED) continue;
    const code = readFileSync(path.join('server/src', file), 'utf8');
    for (const [, byDefault, list, specifier] of code.matchAll(/^import (?:(\w+)|\{([^}]*)\}) from '(.*)';/gm)) {
      if (!LIBRARIES.test(specifier)) continue;
      const own = byDefault ? ['default'] : list.match(/(?<=^\s*|,\s*)(?!type )\w+/g);
      names.set(libraryOf(specifier), new Set([...(names.get(libraryOf(specifier)) ?? []), ...(own ?? [])]));
    }
  }
  return names;
}

const getter = (name, source) =>
  `Object.defineProperty(exports, '${name}', { enumerable: true, get: () => ${source} });`;

export function lazyLibraries(options) {
  const imported = importedNames();

  async function split(specifier, names, file) {
    const stdin = { contents: `export { ${names.join(', ')} } from ${JSON.stringify(specifier)};`, resolveDir: '.' };
    await build({ ...options, stdin, outfile: `dist/lib/${file}.js` });
    return names.map((name) => getter(name, `(loaded['${file}'] ??= require('./lib/${file}.js')).${name}`));
  }

  async function standIn(library) {
    const names = [...imported.get(library)];
    const parts =
      library === 'validators'
        ? names.map((name) => split(VALIDATORS, [name], `schema-${name}`))
        : [split(library, names, library.replace(/^@/, '').replaceAll('/', '-'))];
    return ['const loaded = {};', getter('__esModule', 'true'), ...(await Promise.all(parts)).flat()].join('\n');
  }

  const standIns = new Map();
  return {
    name: 'lazy-libraries',
    setup(bundler) {
      bundler.onResolve({ filter: LIBRARIES }, (found) =>
        found.importer.endsWith(ALWAYS_NEEDED) ? undefined : { path: libraryOf(found.path), namespace: 'lazy' },
      );
      bundler.onResolve({ filter: /^\.\/lib\//, namespace: 'lazy' }, () => ({ external: true }));
      bundler.onLoad({ filter: /./, namespace: 'lazy' }, async ({ path: library }) => {
        if (!standIns.has(library)) standIns.set(library, standIn(library));
        return { contents: await standIns.get(library) };
      });
      // commander loads child_process for a feature that is not used here.
      bundler.onResolve({ filter: /^node:child_process$/ }, ({ importer }) =>
        importer.includes('commander') ? { path: 'unused', namespace: 'empty' } : undefined,
      );
      bundler.onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: '' }));
    },
  };
}

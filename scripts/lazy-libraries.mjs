// Parsing code is most of what checking one skill costs, and most skills need few of the libraries. This esbuild
// plugin moves each into a file of its own under dist/lib, which is loaded when one of its exports is first used.
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const VALIDATORS = path.resolve('server/src/schemas/validators.generated.mjs');
const LIBRARIES =
  /^(?:yaml|unbash|picomatch|jsonc-parser|gray-matter|@lezer\/markdown|@orama\/stemmers\/\w+)$|\/validators\.generated\.mjs$/;

const getter = (name, source) =>
  `Object.defineProperty(exports, '${name}', { enumerable: true, get: () => ${source} });`;

export function lazyLibraries(options) {
  async function split(specifier, names, file) {
    const stdin = { contents: `export { ${names.join(', ')} } from ${JSON.stringify(specifier)};`, resolveDir: '.' };
    await build({ ...options, stdin, outfile: `dist/lib/${file}.js` });
    return names.map((name) => getter(name, `(loaded['${file}'] ??= require('./lib/${file}.js')).${name}`));
  }

  async function standIn(specifier) {
    const isValidators = specifier === 'validators';
    const exported = Object.keys(await import(isValidators ? pathToFileURL(VALIDATORS).href : specifier)).filter(
      (name) => /^[a-z]\w*$/i.test(name),
    );
    // A CommonJS package is used through its default export alone; of the others, only the named exports are.
    const names = ['picomatch', 'gray-matter'].includes(specifier)
      ? ['default']
      : exported.filter((name) => name !== 'default');
    const parts = isValidators
      ? names.map((name) => split(VALIDATORS, [name], `schema-${name}`))
      : [split(specifier, names, specifier.replace(/^@/, '').replaceAll('/', '-'))];
    return ['const loaded = {};', getter('__esModule', 'true'), ...(await Promise.all(parts)).flat()].join('\n');
  }

  const standIns = new Map();
  return {
    name: 'lazy-libraries',
    setup(bundler) {
      bundler.onResolve({ filter: LIBRARIES }, (found) => ({
        path: found.path.startsWith('.') ? 'validators' : found.path,
        namespace: 'lazy',
      }));
      bundler.onResolve({ filter: /^\.\/lib\//, namespace: 'lazy' }, () => ({ external: true }));
      bundler.onLoad({ filter: /./, namespace: 'lazy' }, async ({ path: specifier }) => {
        if (!standIns.has(specifier)) standIns.set(specifier, standIn(specifier));
        return { contents: await standIns.get(specifier) };
      });
      // commander loads child_process for a feature that is not used here.
      bundler.onResolve({ filter: /^node:child_process$/ }, ({ importer }) =>
        importer.includes('commander') ? { path: 'unused', namespace: 'empty' } : undefined,
      );
      bundler.onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: '' }));
    },
  };
}

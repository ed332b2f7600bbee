// Writes the schemas that package.json contributes from dist/schemas. They give completion and hover but reject nothing,
// because the language server already reports each wrong value, with its consequence.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

export function generateHelpSchemas() {
  const { jsonValidation } = JSON.parse(readFileSync('package.json', 'utf8')).contributes;
  mkdirSync('dist/schemas');
  for (const { url } of jsonValidation.filter(({ url }) => url.startsWith('./dist/'))) {
    // An `if` without a `then` never fails, and VS Code takes descriptions and proposals from it all the same.
    const schema = { if: { $ref: `../../schemas/${path.basename(url)}` } };
    writeFileSync(url, `${JSON.stringify(schema)}\n`);
  }
}

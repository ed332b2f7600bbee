import matter from 'gray-matter';
import type { Source } from '../files/source';
import { perObject } from '../text/values';
import { parseYaml } from '../text/yaml';
import { frontmatterBetween, openingFenceEnd } from './frontmatter';
import { type YamlReading, yamlReading } from './host-yaml';
import { type Skill, skillFrom } from './skill';

/** gray-matter would execute a file that opens with `---js`. With these engines it only splits. */
const inert = (): object => ({});
const INERT_OPTIONS = { engines: { yaml: inert, js: inert, javascript: inert, json: inert, coffee: inert } };

function readStrictly(yaml: string): YamlReading {
  // Duplicate keys have a rule of their own.
  const { value = null, error } = parseYaml(yaml, { uniqueKeys: false });
  return yamlReading(error ? 'dropped' : 'valid', value, error);
}

/** The file as most other tools read it: split by gray-matter, and with no second try for invalid YAML. */
export const readPortableSkill = perObject((source: Source): Skill => {
  const { text } = source;
  const start = openingFenceEnd(text);
  if (start === undefined) return skillFrom(source, undefined);
  const end = start + matter(`---\n${text.slice(start)}`, INERT_OPTIONS).matter.length;
  return skillFrom(
    source,
    text.startsWith('---', end) ? frontmatterBetween(text, { start, end }, readStrictly) : undefined,
  );
});

import { asList, asRecord, type Values } from '../../../base/values';
import { pluginSafeName } from '../../../components/plugins';
import type { PluginFormat } from '../../host';

const MANIFEST = '.claude-plugin/plugin.json';
const MARKETPLACE = '.claude-plugin/marketplace.json';

const shellWord = (text: string): string =>
  /^[\w/.:@\\-]+$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`;

export const pluginFormat: PluginFormat = {
  manifest: MANIFEST,
  marketplace: MARKETPLACE,

  /** The values of an existing manifest are kept, unless an option replaces them. */
  manifests({ name = '', version, description, author, marketplace }, skills, known) {
    const defaults = { name, version: '0.1.0', description: `Skills: ${skills.join(', ')}` };
    const plugin: Values = {
      ...defaults,
      ...known(MANIFEST),
      name,
      ...(version && { version }),
      ...(description && { description }),
      ...(author && { author: { ...asRecord(known(MANIFEST).author), name: author } }),
    };
    const written: Record<string, Values> = { [MANIFEST]: plugin };
    if (!marketplace) return written;
    const before = known(MARKETPLACE);
    const offers = asList(before.plugins);
    const at = offers.findIndex((offer) => asRecord(offer).name === name);
    const old = asRecord(offers[at]);
    const offer = {
      name,
      source: './',
      description: plugin.description,
      ...old,
      ...(description && { description }),
      ...(version && 'version' in old && { version }),
    };
    const plugins = at < 0 ? [...offers, offer] : offers.with(at, offer);
    written[MARKETPLACE] = {
      name,
      owner: { name: author ?? name },
      description: plugin.description,
      ...before,
      plugins,
    };
    return written;
  },

  commandOf: (plugin, skill) => `${plugin}:${pluginSafeName(skill)}`,

  instructions(name, folder, marketplace) {
    const place = shellWord(folder);
    const install = [
      `claude plugin marketplace add ${place}`,
      `claude plugin install ${shellWord(`${name}@${marketplace}`)}`,
    ];
    return [
      { purpose: 'To try it', commands: [`claude --plugin-dir ${place}`] },
      ...(marketplace ? [{ purpose: 'To install it', commands: install }] : []),
    ];
  },

  updateCommand: ({ id }) => `claude plugin update ${shellWord(id)}`,
  disableCommand: ({ id }) => `claude plugin disable ${shellWord(id)}`,
};

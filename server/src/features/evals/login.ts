import path from 'node:path';
import { asRecord, type Values } from '../../base/values';
import { readJsonFile } from '../../platform/json-file';
import type { AgentView } from '../../workspace/project';

const HELPERS = ['apiKeyHelper', 'awsAuthRefresh', 'awsCredentialExport'];
const LOGIN_KEYS = [...HELPERS, 'env', 'model'];

/** What of the user's settings a run needs to reach their model. The whole file would bring their hooks along. */
export function loginSettings({ files, setup }: AgentView): Values {
  const { values = {} } = readJsonFile(files, files.path.join(setup.configDir, 'settings.json')) ?? {};
  return Object.fromEntries(Object.entries(values).filter(([key]) => LOGIN_KEYS.includes(key)));
}

/**
 * Moves the login from the settings into the environment, so that no file holds a key. A helper's command may hold one
 * too. On Windows it stays a setting, since we do not know which shell will run it.
 */
export function splitLogin({ env, ...login }: Values): { settings: Values; env: Record<string, string> } {
  const settings = { ...login };
  const variables = Object.fromEntries(Object.entries(asRecord(env)).map(([name, value]) => [name, String(value)]));
  for (const helper of path.sep === '/' ? HELPERS : []) {
    const command = login[helper];
    if (typeof command !== 'string') continue;
    const variable = `SKILLWRIGHT_${helper.toUpperCase()}`;
    variables[variable] = command;
    settings[helper] = `eval "$${variable}"`;
  }
  return { settings, env: variables };
}

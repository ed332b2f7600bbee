import { applyEdits as applyJsonEdits, modify } from 'jsonc-parser';
import { Refused } from '../../base/errors';
import type { Finding } from '../../base/finding';
import type { ValuePath } from '../../base/json';
import { lineEndOf } from '../../base/lines';
import { replace, spanAt } from '../../base/span';
import { lineTextOf } from '../../lint/policy';
import type { Silenceable, SilenceScope } from '../../protocol/silencing';
import { CONFIG_VERSION } from '../../workspace/config';
import type { AgentView } from '../../workspace/project';
import { linkObstacle } from '../changes/guards';
import type { Change } from './workspace-edit';

function setInConfig(
  {
    files,
    project: {
      config: { file },
    },
  }: AgentView,
  path: ValuePath,
  value: unknown,
): Change {
  const { text: known, failure } = files.source(file);
  const text = failure ? `{\n  "version": ${CONFIG_VERSION}\n}\n` : known;
  const edits = modify(text, [...path], value, {
    formattingOptions: { insertSpaces: true, tabSize: 2, eol: lineEndOf(text) },
  });
  if (failure) return { kind: 'create', file, text: applyJsonEdits(text, edits) };
  return {
    kind: 'edit',
    file,
    edits: edits.map(({ offset, length, content }) => replace(spanAt(offset, length), content)),
  };
}

export function silenceableOf({ files }: AgentView, finding: Finding): Silenceable {
  const { file, rule } = finding;
  // The entry quotes the line, which must not copy a secret.
  return { file, rule, line: rule === 'secret' ? undefined : lineTextOf(files.source(file).text, finding) };
}

/** Silences a finding in the configuration, where that costs the model nothing. */
export function silencing(view: AgentView, { file, rule, line }: Silenceable, scope: SilenceScope): Change {
  const obstacle = silencingObstacle(view);
  if (obstacle) throw new Refused(obstacle);
  if (scope === 'project') return setInConfig(view, ['rules', rule], 'off');
  const entry = { file: view.project.relativePath(file), rule, line: scope === 'line' ? line : undefined };
  return setInConfig(view, ['suppress', -1], entry);
}

export function silencingObstacle(view: AgentView): string | undefined {
  const { file, isBroken } = view.project.config;
  return isBroken ? `${view.show(file)} has an error. Correct that first.` : linkObstacle(view, file);
}

import type { Span } from '../../base/span';
import type { Project } from '../../workspace/project';

/** The links and paths that lead to a file, or that are evidently meant to. A README is left to the editor. */
export function documentLinks({ files, references }: Project, file: string): { span: Span; target: string }[] {
  return references
    .pathsIn(file)
    .filter(({ document }) => document.origin.role !== 'other')
    .flatMap(({ reference: { start, end, target } }) =>
      target && target !== file && files.kind(target) === 'file' ? [{ span: { start, end }, target }] : [],
    );
}

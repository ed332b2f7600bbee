import type { FileStore } from '../files/file-store';
import { codePathsOf, markdownLinksOf } from '../skill/links';
import type { Skill } from '../skill/skill';
import type { Span } from '../text/span';

/** The links and the paths in backticks that lead to a file. */
export function documentLinks(files: FileStore, skill: Skill): { span: Span; target: string }[] {
  return [...markdownLinksOf(skill), ...codePathsOf(skill)]
    .map((link) => ({ span: link, target: files.path.join(skill.file, '..', link.path) }))
    .filter(({ target }) => files.kind(target) === 'file');
}

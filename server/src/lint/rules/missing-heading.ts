import { groupBy } from '../../base/collections';
import { perParse } from '../../base/memo';
import { matchesFrom, unicodePattern } from '../../base/patterns';
import { replace } from '../../base/span';
import { isOnlyNearMiss, nearMiss, quoted, sameProblemIn } from '../../base/wording';
import { anchorOf, plainTitle } from '../../markdown/sections';
import { isText, type Source } from '../../platform/source';
import { placeOfReference } from '../../references/classify';
import { headingLinksOf } from '../../references/markdown';
import { isProjectPage } from '../../references/model';
import type { ReferenceContext } from '../context';
import { defineRule } from '../rule';
import { brokenLink } from './broken-link';

/**
 * What a link can point at: a heading of either style, an anchor that is set by hand, or a tag such as `<rules>`.
 * Matches inside code count too, so that the document does not have to be parsed.
 */
const ANCHORED =
  /^[ \t>*-]*#{1,6}[ \t]+(.*)|^(.+)\r?\n {0,3}(?:=+|-+)[ \t]*\r?$|\b(?:id|name)=["']([^"'\n]+)|(?:\{#|^<)([^\s}>/]+)/gm;

const anchorsIn = perParse(({ text }: Source): string[] =>
  matchesFrom(text, ANCHORED).flatMap(({ 1: title, 2: underlined, 3: id, 4: attribute }) => {
    const heading = title ?? underlined;
    if (heading === undefined) return (id ?? attribute)!;
    const set = matchesFrom(heading, /(?:\b(?:id|name)=["']|\{#)([^"'\s}]+)/g).map((match) => match[1]!);
    return [anchorOf(plainTitle(heading)), ...set];
  }),
);

const NOT_A_LETTER = unicodePattern(String.raw`\P{L}`, 'gu');

/** Renderers differ in their punctuation, and a model finds a section whatever its number is. */
const lettersOf = (anchor: string): string => anchor.toLowerCase().replace(NOT_A_LETTER(), '');

const hasAllWords = (anchor: string, wanted: string): boolean =>
  wanted.split('-').every((word) => lettersOf(anchor).includes(lettersOf(word)));

/** These lead somewhere on GitHub without a heading. */
const BUILT_IN_ANCHOR = /^(?:top|readme|L\d+(?:-L?\d+)?)?$|^user-content-/;

export const missingHeading = defineRule<ReferenceContext>({
  ...brokenLink,
  check({ document: { markdown, paths, origin }, files, report }) {
    if (!markdown || headingLinksOf(markdown).length === 0 || !/\]\([^\s)]*#|\]: +\S*#/.test(markdown.text)) return;
    const broken = headingLinksOf(markdown).flatMap((link) => {
      const path = link.path && paths.find(({ start }) => start === link.path!.start);
      if (link.path && (path?.outcome !== 'found' || !path.target!.endsWith('.md') || isProjectPage(path.path)))
        return [];
      const source = path ? files.source(path.target!) : markdown.source;
      const anchors = anchorsIn(source);
      if (anchors.includes(link.name) || BUILT_IN_ANCHOR.test(link.name) || !isText(source)) return [];
      const letters = lettersOf(link.name);
      if (anchors.some((each) => lettersOf(each) === letters) || placeOfReference(markdown, link) !== 'link') return [];
      return [{ link, anchors, file: source.file, longer: anchors.filter((each) => hasAllWords(each, link.name)) }];
    });

    for (const [file, same] of groupBy(broken, (each) => each.file)) {
      const { link, anchors, longer } = same.find((each) => each.longer.length === 0) ?? same[0]!;
      const meant = nearMiss(link.name, anchors) ?? (longer.length === 1 ? longer[0] : undefined);
      const where = file === origin.file ? 'This file' : files.path.basename(file);
      const edits = same.flatMap((each) => (meant && each.link.name === link.name ? replace(each.link, meant) : []));
      report(
        link,
        `${where} has no heading ${quoted(`#${link.name}`)}, so the link is broken. ${meant ? `Did you mean #${meant}?` : 'Correct or remove the link.'}${sameProblemIn(same, 'link')}`,
        {
          // The model reads the whole file anyway.
          severity: 'info',
          fixes: meant
            ? [{ title: `Change to #${meant}`, likely: isOnlyNearMiss(link.name, meant, anchors), edits }]
            : [],
        },
      );
    }
  },
});

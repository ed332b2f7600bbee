// Words that show how a text means a reference. The structure of the Markdown is consulted first (see `classify.ts`),
// and the first cue in this table that matches decides the rest. Each cue has fixtures on both sides in test/fixtures.
import { perObject } from '../base/memo';
import { anyOf } from '../base/patterns';
import type { Skill } from '../skill/skill';

/** How a text means a reference. */
export type Use =
  /** The agent follows it without the model, as in a hook. */
  | 'followed-by-agent'
  /** The model is told to read, run or start it. */
  | 'instruction'
  /** It is about to be created. */
  | 'output'
  /** The text expects that it may be absent. */
  | 'optional'
  /** It only illustrates something. */
  | 'example'
  /** It shows what not to do. */
  | 'forbidden'
  /** The text says where it really is, or that it belongs to the past. */
  | 'explained'
  /** Nothing shows how it is meant. */
  | 'mention';

/** The text around a reference. Inline code and other links in it are replaced by `CODE`, and emphasis is removed. */
export interface Surroundings {
  /** The path or the name itself. */
  readonly written: string;
  /**
   * Its sentence up to the reference, or up to the code span or link that holds it. In a table, the cell counts as the
   * sentence.
   */
  readonly before: string;
  readonly after: string;
  readonly sentence: string;
  readonly nextSentence: string;
  /** The sentence or heading that introduces the code block, list or table that holds it. */
  readonly leadIn: string;
  /** The titles of the sections around it, one per line, without that of the whole document. */
  readonly headings: string;
  /** The whole row, if it is in a table. */
  readonly row: string;
  /** The header of its column, if it is in a table. */
  readonly column: string;
}

/** How the Markdown alone shows that a reference is an instruction. A `command` is one that is run, or a tool call. */
export type Marking = 'link' | 'command';

/** A cue matches if all of its patterns match their part of the surroundings. */
export interface Cue extends Partial<Record<keyof Surroundings, RegExp>> {
  readonly name: string;
  readonly use: Use;
  /** By default it applies to both. */
  readonly only?: 'paths' | 'names';
  /** By default a cue decides only where the structure says nothing. */
  readonly overrules?: readonly Marking[];
  /** It applies only in a skill about writing skills. */
  readonly inTutorial?: true;
  /** It applies only in a list item or a table cell. */
  readonly inListing?: true;
}

const words = (...patterns: RegExp[]): string => String.raw`(?<![\wäöüß])(?:${anyOf(patterns).source})(?![\wäöüß])`;
const pattern = (source: string): RegExp => new RegExp(source, 'i');

/** Earlier items of an enumeration, as in "see `a`, `b` and `c`". */
const ENUMERATION = String.raw`(?:CODE(?:,|,? (?:and|or|und|oder)|、) ?)*$`;

const READS = words(
  /read(?:ing)?|see|load|open|follow|consult|check|review|refer|use|apply|take|look|copy(?! of)|run|execute|start/,
  /lies|lese|siehe|lade|öffne|befolge|nutze|verwende|führe|voir|lis(?:ez)?|consulte[rz]?|lee|ver|véase/,
);

const WRITES = words(
  /creat(?:e|es|ed|ing)|generat(?:e|es|ed|ing)|writ(?:e|es|ten|ing)|sav(?:e|es|ed|ing)|produc(?:e|es|ed)/,
  /outputs?|add|append|move|put|place|stor(?:e|es|ed)|record|emits?|scaffolds?|caches?/,
  /erstell\w*|erzeug\w*|schreib\w*|speicher\w*/,
);

/** The last word before a path that is the object of its verb, as in "read the rules in X" or "see the file X". */
const LEADS_TO_OBJECT = words(
  /in|at|from|to|under|via|with|of|also|first|file|script|reference|guide|template|document/,
  /aus|unter|dazu|auch|zuerst|datei|dans|en/,
);

export const CUES: readonly Cue[] = [
  {
    name: 'placeholder',
    use: 'example',
    only: 'paths',
    overrules: ['link', 'command'],
    written: anyOf([
      /^[^./]+$/, // a bare word, as in [title](url)
      /(?:^|\/)(?:path\/to|relative\/path|some\/)/,
      /(?:^|[/_-])(?:[xX]{3,}|XX|YYYY|N{3,}|foo|your|my|filename)(?:[/._-]|$)/,
      /(?:^|\/)example(?:[/.]|-\w+\/|$)/,
      /(?:^|\/)(?:[a-cxyzX]|path|name|topic|other|(?:other-)?skill(?:-name)?)(?:\.\w+$|\/)/,
      /(?:^|\/)(?:file\d?|image|script|(?:file|script)[_-]name)\.\w+$/,
      /[a-z]N\./, // stepN.md
      /\b20\d{6}\b/, // a dated file of the user's
      /[A-Z]-(?:ID|NAME)\b|^[A-Z_]{3,}\//, // TICKET-ID.md, SCRIPTS/run.py
      /^\/(?:home|Users)\/(?:user|username|you|me)\//,
    ]),
  },
  {
    name: 'prohibition',
    use: 'forbidden',
    overrules: ['command'],
    // "Never start without reading X" asks for X.
    before: pattern(
      String.raw`(?:${words(/never|do not|don't|must not|should not|cannot|avoid|instead of|rather than|niemals|nicht|statt/)}|不要|禁止)` +
        String.raw`(?:(?!${words(/without|before|until|unless|skip|forget|ohne|bevor/)})[^,;:—–]){0,50}${ENUMERATION}`,
    ),
  },
  {
    name: 'contrast',
    use: 'forbidden',
    overrules: ['command'],
    before: pattern(String.raw`(?:${words(/not|wrong|bad|incorrect|falsch/)}|❌|✗)[: (]*$`),
  },
  {
    name: 'counter-example',
    use: 'forbidden',
    overrules: ['command'],
    leadIn: /^\W*(?:wrong|bad|incorrect|don't|do not|never|avoid|anti-?patterns?|falsch)\b|❌|✗/i,
  },
  {
    name: 'section-of-mistakes',
    use: 'forbidden',
    overrules: ['command'],
    headings: /(?:^|\n)\W*(?:wrong|incorrect|bad examples?)\W*(?:\n|$)/i,
  },
  {
    name: 'link-format',
    use: 'example',
    overrules: ['link'],
    written: /^(?!(?:\.\/)?(?:references?|resources)\/)/,
    before: pattern(String.raw`${words(/as|like|format|syntax|form|e\.g\.|example/)}[:,]? +$`),
  },
  {
    name: 'in-quoted-sentence',
    use: 'example',
    overrules: ['link'],
    // As in: Write "See [the guide](guide.md)".
    before: /[^"]$/,
    after: /^[^"]*"$/,
  },
  {
    name: 'linked-output',
    use: 'output',
    only: 'paths',
    overrules: ['link'],
    before: pattern(String.raw`${WRITES}(?:(?!${READS})[^,;:]){0,40} (?:to|into|as|called|named) $|\bfile ?name: $`),
  },
  {
    name: 'if-it-exists',
    use: 'optional',
    overrules: ['link', 'command'],
    sentence:
      /\b(?:if|when|where) (?:it |one |CODE |the file |th[eo]se files )?(?:exists?|is present|present)\b|\b(?:falls|sofern) vorhanden\b/i,
  },
  {
    name: 'if-it-exists-afterwards',
    use: 'optional',
    only: 'paths',
    overrules: ['link'],
    after: /^(?: (?:and|or) CODE)*(?: \([^)]*\))?$/i,
    nextSentence: /^If (?:it|they|one|both|either) (?:exists?|(?:is|are) present)\b/,
  },
  {
    name: 'marked-as-absent',
    use: 'optional',
    overrules: ['link', 'command'],
    after:
      /^"? ?[(（](?:todo|tbd|planned|future(?=[)）])|git-?ignored|not committed|to be (?:written|created|added)|coming soon|待创建|未作成)/i,
  },
  {
    name: 'said-not-to-be-included',
    use: 'optional',
    overrules: ['link', 'command'],
    after: /^ ?\([^)]*\bnot (?:bundled|included|shipped|vendored)\b/i,
  },
  {
    name: 'if-available',
    use: 'optional',
    overrules: ['command'],
    sentence: pattern(
      anyOf([
        /\b(?:if|when|where|whether)\b[^,;]{0,60}\b(?:exists?|present|available|installed|is there|missing|absent)\b/,
        /\b(?:optional(?:ly)?|if any)\b|如果存在|若存在|あれば/,
      ]).source,
    ),
  },
  {
    name: 'for-example',
    use: 'example',
    overrules: ['command'],
    before: pattern(
      String.raw`${words(/e\.g\.|for (?:example|instance)|such as|like|ex(?:amples?)? ?:|z\. ?B\.|zum Beispiel|beispiel:/)}|例如|比如|例[:：]`,
    ),
  },
  {
    name: 'example-block',
    use: 'example',
    overrules: ['command'],
    leadIn: /\b(?:e\.g\.|examples?|samples?|beispiel\w*|typical)(?!\w)|例/i,
  },
  { name: 'hypothetical', use: 'example', sentence: /\b(?:would|might|could)\b/i },
  { name: 'authoring-tutorial', use: 'example', overrules: ['command'], inTutorial: true },
  {
    name: 'former-name',
    use: 'explained',
    sentence: pattern(
      `${words(/former(?:ly)?|previously|renamed|replaces|replaced|removed|deprecated|legacy|alias|was the CODE|früher/)}|已迁移|已删除|已废弃|廃止`,
    ),
  },
  {
    name: 'said-not-to-exist',
    use: 'explained',
    overrules: ['command'],
    sentence: /\bthere (?:is|are) no CODE|\b(?:no longer|do(?:es)? not|do(?:es)?n't) exists?\b/i,
  },
  { name: 'recorded-as-gone', use: 'explained', row: /\| *\W*(?:removed|deleted|dropped|renamed|merged|replaced)\b/i },
  {
    name: 'column-of-old-names',
    use: 'explained',
    overrules: ['command'],
    column: /\b(?:old|former|previous|before|was|legacy|deprecated|removed)\b/i,
  },
  {
    name: 'section-for-people',
    use: 'explained',
    overrules: ['command'],
    headings:
      /^\W*(?:install(?:ation|ing)?|(?:for )?(?:maintain|contribut)\w+(?: \w+)?|change ?log|(?:version|revision) history|安装|インストール)\W*$/im,
  },
  {
    name: 'section-for-one-host',
    use: 'explained',
    only: 'paths',
    overrules: ['command'],
    written: /^(?:[~/]|\.\w|\$\{?HOME)/,
    headings: /\b(?:claude\.ai|sandbox|codex|copilot|cursor|gemini|opencode|windsurf)\b/i,
  },
  {
    name: 'base-in-words',
    use: 'explained',
    only: 'paths',
    overrules: ['command'],
    sentence: pattern(
      anyOf([
        /\b(?:plugin|project|repo|repository|workspace|user|CODE|(?<!this |the )skill)'s (?:own )?CODE/,
        /\b(?:in|from|under|at|inside|of|relative to) (?:the|your|their|that|each) (?:[\w'-]+ ){0,3}(?:plugin|project|repo|repository|workspace|checkout|codebase)\b/,
        /\bin this (?:repo|repository|checkout)\b/,
        /\b(?:plugin|project|repo|repository|workspace)[ -]root\b|CODE there\b/,
      ]).source,
    ),
  },
  {
    name: 'base-in-lead-in',
    use: 'explained',
    only: 'paths',
    overrules: ['command'],
    inListing: true,
    leadIn: /\b(?:in this|from the|relative to the) (?:plugin|project|repo|repository|checkout)\b/i,
  },
  {
    name: 'base-in-comment',
    use: 'explained',
    only: 'paths',
    overrules: ['command'],
    leadIn:
      /^\s*# (?:.*\b(?:from|in) the .{0,60}\b(?:plugin|repo|repository)(?:'s)? (?:root|dir|folder)|im Plugin-Verzeichnis)/i,
  },
  {
    name: 'planned',
    use: 'optional',
    overrules: ['link'],
    inListing: true,
    leadIn: /^\W*(?:planned|roadmap|future (?:additions|work|files|references|scripts))\b/i,
  },
  {
    name: 'installed-separately',
    use: 'optional',
    overrules: ['link'],
    before: /\binstall (?:[\w-]+ ){0,3}$/i,
  },
  {
    name: 'of-another-skill',
    use: 'explained',
    only: 'paths',
    // "the `pricing` skill at `references/rates.md`".
    sentence: /CODE (?:sub-?)?skill\b[^,;]{0,20}CODE|CODE ?(?:スキルの|技能的) ?CODE/i,
  },
  {
    name: 'after-a-skills-name',
    use: 'explained',
    only: 'paths',
    // "price-list's `references/rates.md`".
    before: /\b\w+-[\w-]+'s $/,
  },
  {
    name: 'from-another-skill',
    use: 'explained',
    only: 'paths',
    overrules: ['link'],
    // "`references/rates.md` in the upstream `pricing` skill".
    after: pattern(
      String.raw`^(?:,? (?:and |or )?CODE)* (?:in|of|from) (?:the )?` +
        String.raw`(?:(?!(?:the|this|your|same|current|installed) )[\w-]+ ){1,3}skill\b(?! (?:folder|dir))`,
    ),
  },
  {
    name: 'in-brackets-after-a-name',
    use: 'explained',
    only: 'paths',
    // "`pricing` (`references/rates.md`, `references/zones.md`)" lists the files of what it names.
    before: pattern(String.raw`CODE \(${ENUMERATION}`),
  },
  {
    name: 'describes-behavior',
    use: 'explained',
    overrules: ['command'],
    before: pattern(
      String.raw`${words(/runs|it reads|invokes|calls|executes|wraps|invoked (?:as|by|from)|(?:called|started) (?:by|from)/)}[^,;:]{0,40}$`,
    ),
  },
  {
    name: 'caller',
    use: 'explained',
    only: 'names',
    before: pattern(String.raw`\bby (?:CODE ?[,/] ?)*$`),
  },
  {
    name: 'not-made-yet',
    use: 'output',
    only: 'names',
    before: /\bnew (?:skill|(?:sub)?agent) $/i,
  },
  {
    name: 'left-to-the-user',
    use: 'mention',
    only: 'names',
    before: pattern(words(/users?|suggest\w*|recommend\w*|offer\w*|tell|ask|manual\w*|nutzer\w*/)),
  },
  { name: 'skill-tool', use: 'instruction', only: 'names', sentence: /\bSkill[ -]?tool\b/i },
  {
    name: 'start-verb',
    use: 'instruction',
    only: 'names',
    before: pattern(String.raw`(?:${words(/invoke|call|load|activate|trigger|rufe|lade/)}|调用).{0,30}$`),
  },
  {
    name: 'read-verb',
    use: 'instruction',
    only: 'paths',
    overrules: ['link', 'command'],
    // The verb nearest to the path counts, so "Before you write any code, read X" asks for X.
    before: pattern(
      String.raw`(?:${READS}(?:(?:(?!${WRITES}).){0,100}(?:${LEADS_TO_OBJECT}|[:(—–→]))?|参见|参考|阅读|读取|详见|运行)[ :：]*${ENUMERATION}`,
    ),
  },
  {
    name: 'read-verb-after',
    use: 'instruction',
    only: 'paths',
    overrules: ['link'],
    after: /^ ?(?:lesen|laden|ausführen|を(?:参照|読|実行))/,
  },
  {
    name: 'write-verb',
    use: 'output',
    only: 'paths',
    before: pattern(String.raw`(?:${WRITES}|创建|生成|保存|写入).{0,80}$`),
  },
  {
    name: 'write-verb-after',
    use: 'output',
    only: 'paths',
    after: pattern(String.raw`^ ?(?:(?:is|are|gets|will be) (?:\w+ )?${WRITES}|[をに](?:新規)?(?:作成|生成|保存))`),
  },
  { name: 'list-of-outputs', use: 'output', only: 'paths', inListing: true, leadIn: pattern(WRITES) },
  {
    name: 'index-entry',
    use: 'instruction',
    only: 'paths',
    inListing: true,
    // "- `path`: what it is for", or "- Topic: `path`".
    before: /^(?:[^:：]{1,60}[:：] ?)?$/,
    after: /^ ?(?:$|[-–—:：(（]|for\b)/,
  },
];

const AUTHORING_FILE = /(?<![\w/])(?:SKILL\.md|plugin\.json|hooks\.json)\b/g;
const FEWEST_MENTIONS = 3;
const AUTHORING_PURPOSE = /\b(?:create|write|author|develop) an? (?:new )?(?:skill|plugin|hook)\b/i;

/** A text about writing skills or plugins is full of paths and names that belong to the reader's skill. */
export const teachesAuthoring = perObject(
  ({ description, text }: Skill): boolean =>
    AUTHORING_PURPOSE.test(description) || (text.match(AUTHORING_FILE)?.length ?? 0) >= FEWEST_MENTIONS,
);

import { buildCatalog } from '../catalog/catalog';
import { pathSpeller, type ShowPath } from '../catalog/explain';
import type { Catalog, Entry } from '../catalog/model';
import { looseEntry } from '../catalog/workspace-entries';
import { emptyScan, scanWorkspace, type WorkspaceScan } from '../catalog/workspace-scan';
import { isCasesFile, readCases } from '../evals/cases';
import type { FileStore } from '../files/file-store';
import { absolute, relativeWithSlashes } from '../files/paths';
import type { Source } from '../files/source';
import { HOST } from '../hosts/claude-code';
import { defaultManagedDir, type HostSetup, type System } from '../hosts/system';
import { type LintContext, lintSkill } from '../lint/lint-skill';
import { findOverlaps } from '../lint/overlaps';
import { applyPolicy, type RatedFinding } from '../lint/policy';
import type { LintOptions } from '../lint/rule';
import { RULE_BY_ID } from '../lint/rules';
import { applySafeFixes } from '../lint/safe-fixes';
import { lintStoreFile } from '../outheis/lint';
import { findOutheis, type Outheis } from '../outheis/stores';
import type { Options } from '../protocol';
import { readPortableSkill } from '../skill/portable';
import { readSkill } from '../skill/skill';
import type { Finding } from '../text/finding';
import type { Task } from '../text/task';
import { unique } from '../text/values';
import { type Baseline, readBaseline, withoutAccepted } from './baseline';
import { type LoadedConfig, readConfig } from './config';

export const isSkillOrCommandPath = (file: string): boolean =>
  /(?:^|[\\/])SKILL\.md$|[\\/]\.claude[\\/]commands[\\/].*\.md$/.test(file);

/** One folder in which Claude Code would be started: its options, its catalog and its findings. */
export class Project {
  readonly config: LoadedConfig;
  readonly baseline: Baseline;
  readonly setup: HostSetup;
  readonly lintOptions: LintOptions;
  readonly show: ShowPath;
  readonly outheis?: Outheis;
  /** Absent until `load` has run. */
  catalog?: Catalog;
  private scan: WorkspaceScan = emptyScan();
  private remembered = new WeakMap<Source, RatedFinding[]>();

  /** `given` options, from flags or the editor's settings, beat the configuration file. */
  constructor(
    readonly files: FileStore,
    system: System,
    readonly folder: string,
    private readonly given: Options,
  ) {
    const { path } = files;
    this.config = readConfig(files, folder);
    this.baseline = readBaseline(files, this.config.folder);
    const configured = this.config.values;
    const resolve = (base: string, written: string | undefined): string | undefined =>
      written ? absolute(path, base, written, system.home) : undefined;
    const place = (key: 'home' | 'managedDir' | 'outheisDir'): string | undefined =>
      resolve(folder, given[key]) ?? resolve(this.config.folder, configured[key]);
    const places = (key: 'pluginDirs' | 'addDirs'): string[] =>
      unique([
        ...(given[key] ?? []).map((dir) => resolve(folder, dir)),
        ...(configured[key] ?? []).map((dir) => resolve(this.config.folder, dir)),
      ]).filter((dir) => dir !== undefined);

    const home = place('home') ?? absolute(path, folder, system.home);
    this.setup = {
      system,
      project: folder,
      home,
      configDir: resolve(folder, system.env.CLAUDE_CONFIG_DIR) ?? path.join(home, '.claude'),
      managedDir: place('managedDir') ?? defaultManagedDir(system.platform),
      pluginDirs: places('pluginDirs'),
      addDirs: places('addDirs'),
      contextWindow: this.option('contextWindow') ?? HOST.largeWindow,
    };
    this.lintOptions = {
      target: this.option('target') ?? 'claude-code',
      tokenizer: this.option('tokenizer') ?? 'new',
      maxBodyTokens: this.option('maxBodyTokens') ?? HOST.tokensKeptByCompaction,
    };
    this.show = pathSpeller(path, this.setup);
    this.outheis = findOutheis(files, this.setup, place('outheisDir'));
  }

  option<Key extends keyof Options>(key: Key): Options[Key] {
    return this.given[key] ?? this.config.values[key];
  }

  /** The program that stands in for `claude` in evals. A path counts from the configuration file. */
  evalCommand(): string[] | undefined {
    return this.config.values.evalCommand?.map((word) =>
      /^\.\.?[\\/]/.test(word) ? this.files.path.resolve(this.config.folder, word) : word,
    );
  }

  /** Reads all levels, and looks for further skills below `roots`. */
  *load(roots: readonly string[], onScanned?: (scan: WorkspaceScan) => void): Task<Catalog> {
    this.scan = yield* scanWorkspace(this.files, roots, [this.setup.configDir]);
    onScanned?.(this.scan);
    return yield* this.rebuild();
  }

  /** Builds the catalog again after an edit, without searching the workspace. */
  *rebuild(): Task<Catalog> {
    const catalog = yield* buildCatalog(this.files, this.setup, this.scan);
    // Done here, in slices, so that the next keystroke does not have to do it at once.
    if (this.files.watching) yield* findOverlaps(catalog);
    this.remembered = new WeakMap();
    return (this.catalog = catalog);
  }

  entryOf(file: string): Entry {
    return this.catalog?.entryOf(file) ?? looseEntry(this.files, file);
  }

  holdsSkill(file: string): boolean {
    if (this.outheis?.all.some((own) => own.file === file)) return false;
    return isSkillOrCommandPath(file) || this.catalog?.entryOf(file) !== undefined || this.scan.skillFiles.has(file);
  }

  /** Findings in files that are no skills: settings, manifests, the configuration. */
  otherProblems(): Finding[] {
    const all = [...this.config.problems, ...this.baseline.problems, ...(this.catalog?.problems ?? [])];
    return all.filter(
      ({ rule }) => (RULE_BY_ID.get(rule)?.target ?? this.lintOptions.target) === this.lintOptions.target,
    );
  }

  relativePath(file: string): string {
    return relativeWithSlashes(this.files.path, this.config.folder, file);
  }

  findings(file: string, { withBaseline = true } = {}): RatedFinding[] {
    const source = this.files.source(file);
    const findings = this.remembered.get(source) ?? this.settle(source, this.unratedFindings(source));
    return withBaseline && findings.length > 0
      ? withoutAccepted(findings, source.text, this.baseline.accepted[this.relativePath(file)])
      : findings;
  }

  /** The text with all safe fixes applied. A file that is not UTF-8 stays, since writing it back would lose bytes. */
  fixedText(file: string): string {
    const source = this.files.source(file);
    return source.encoding === 'utf-8'
      ? applySafeFixes(source.text, (text) => this.rated({ ...source, text }))
      : source.text;
  }

  /** Takes all that the rules have found in a text as its findings. */
  settle(source: Source, found: readonly Finding[]): RatedFinding[] {
    const findings = this.rated(source, found);
    this.remembered.set(source, findings);
    return findings;
  }

  lintContextOf(source: Source): LintContext {
    const { catalog, files, show } = this;
    const entry = this.entryOf(source.file);
    // Command files exist only in Claude Code.
    const options: LintOptions =
      entry.kind === 'command' ? { ...this.lintOptions, target: 'claude-code' } : this.lintOptions;
    const skill = options.target === 'spec' ? readPortableSkill(source) : readSkill(source);
    return { skill, entry, catalog, files, options, show };
  }

  private rated(source: Source, found: readonly Finding[] = this.unratedFindings(source)): RatedFinding[] {
    const { file, text } = source;
    return found.length === 0
      ? []
      : applyPolicy(found, text, this.relativePath(file), this.config.values).sort(
          (a, b) => a.span.start - b.span.start,
        );
  }

  private unratedFindings(source: Source): Finding[] {
    if (this.holdsSkill(source.file)) return lintSkill(this.lintContextOf(source));
    const { files, outheis, show } = this;
    const own = outheis?.all.find(({ file }) => file === source.file);
    if (outheis && own) return lintStoreFile({ files, outheis, own, source, show });
    if (isCasesFile(source.file)) return readCases(source).findings;
    return this.otherProblems().filter(({ file }) => file === source.file);
  }
}

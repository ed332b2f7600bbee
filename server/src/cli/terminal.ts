import { fstatSync, writeSync } from 'node:fs';
import { createColors } from 'picocolors';
import type { Severity } from '../base/finding';
import { lazy } from '../base/memo';

/**
 * Standard output or standard error. Setting up Node's stream takes a tenth of a small check, so text goes straight to
 * the descriptor where that is safe.
 */
class Output {
  private stream?: NodeJS.WriteStream;

  constructor(private readonly descriptor: 1 | 2) {}

  /** Undefined where this is a pipe or a file. */
  terminal(): NodeJS.WriteStream | undefined {
    const mayBeOne = process.platform === 'win32' || fstatSync(this.descriptor).isCharacterDevice();
    return mayBeOne && this.open().isTTY ? this.stream : undefined;
  }

  write(text: string): void {
    let rest = Buffer.from(text);
    try {
      // Only the stream can give a Windows console more than ASCII.
      while (rest.length > 0 && !this.stream && process.platform !== 'win32')
        rest = rest.subarray(writeSync(this.descriptor, rest));
    } catch {
      // The pipe is full or closed. The stream waits for the one and reports the other.
    }
    if (rest.length > 0) this.open().write(rest);
  }

  private open(): NodeJS.WriteStream {
    // A reader such as `head` may close the pipe early; that is no failure.
    return (this.stream ??= (this.descriptor === 1 ? process.stdout : process.stderr).on(
      'error',
      (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? process.exitCode : COULD_NOT_RUN),
    ));
  }
}

export const COULD_NOT_RUN = 2;
export const stdout = new Output(1);
export const stderr = new Output(2);

type Paint = (text: string) => string;

const terminal = lazy(() => stdout.terminal());

const palette = lazy(() => {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const isOn = !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : TERM !== 'dumb' && terminal() !== undefined);
  return isOn ? createColors(true) : undefined;
});

const paint =
  (name: 'bold' | 'dim' | 'red' | 'yellow' | 'green' | 'blue' | 'cyan'): Paint =>
  (text) =>
    palette()?.[name](text) ?? text;

export const colour = {
  bold: paint('bold'),
  dim: paint('dim'),
  red: paint('red'),
  yellow: paint('yellow'),
  green: paint('green'),
  blue: paint('blue'),
  cyan: paint('cyan'),
};

export const SEVERITY_COLOUR: Record<Severity, Paint> = {
  error: colour.red,
  warning: colour.yellow,
  info: colour.blue,
};

/** CI systems obey a line that starts with `::`, and `##[` anywhere. Wrapping could bring a skill's words there. */
const inertForCi = (text: string): string =>
  text.replace(/^([ \t]*):(?=:)/gm, '$1\\:').replace(/##(?=(?:vso)?\[)/g, '# #');

export const print = (text = ''): void => stdout.write(`${inertForCi(text)}\n`);

/** For remarks that must stay out of what a pipe receives. */
export const remark = (text: string): void => stderr.write(`${inertForCi(text)}\n`);

/** Also escapes what JSON allows, but a terminal or a CI system would act on. */
export function printJson(value: unknown): void {
  const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const json = JSON.stringify(value, null, 2);
  stdout.write(`${json.replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069]|#(?=#(?:vso)?\[)/g, escaped)}\n`);
}

/** Breaks at spaces to the terminal's width, and indents every line. */
export function wrap(text: string, indent: string): string {
  const width = Math.max(40, Math.min(terminal()?.columns || 110, 110) - indent.length);
  return indent + text.replace(new RegExp(`(?=.{${width + 1}})(.{1,${width}}) `, 'g'), `$1\n${indent}`);
}

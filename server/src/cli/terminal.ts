import { createColors } from 'picocolors';
import type { Severity } from '../text/finding';

const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
export const colour = createColors(
  !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : Boolean(process.stdout.isTTY) && TERM !== 'dumb'),
);

export const SEVERITY_COLOUR: Record<Severity, (text: string) => string> = {
  error: colour.red,
  warning: colour.yellow,
  info: colour.blue,
};

export function print(text = ''): void {
  process.stdout.write(`${text}\n`);
}

/** For remarks that must stay out of what a pipe receives. */
export function remark(text: string): void {
  process.stderr.write(`${text}\n`);
}

export const printJson = (value: unknown): void => print(JSON.stringify(value, null, 2));

/** Breaks at spaces to the terminal's width, and indents every line. */
export function wrap(text: string, indent: string): string {
  const width = Math.max(40, Math.min(process.stdout.columns || 110, 110) - indent.length);
  return indent + text.replace(new RegExp(`(?=.{${width + 1}})(.{1,${width}}) `, 'g'), `$1\n${indent}`);
}

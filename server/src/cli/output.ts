import { fstatSync, writeSync } from 'node:fs';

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

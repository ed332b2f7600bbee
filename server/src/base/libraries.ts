// Large libraries that many runs never need. The build puts each into a file of its own, so that Node does not have to
// parse it at start-up. They are loaded with `require`, because their callers cannot wait for a dynamic import.
/* eslint-disable @typescript-eslint/no-require-imports */
import type * as LezerPython from '@lezer/python';
import type * as Acorn from 'acorn';
import type GrayMatter from 'gray-matter';
import type MarkdownIt from 'markdown-it';
import type * as Semver from 'semver';
import type * as Unbash from 'unbash';
import type * as Yaml from 'yaml';
import { lazy } from './memo';

export const acorn = lazy(() => require('acorn') as typeof Acorn);
export const grayMatter = lazy(() => require('gray-matter') as typeof GrayMatter);
export const lezerPython = lazy(() => require('@lezer/python') as typeof LezerPython);
export const markdownIt = lazy(() => require('markdown-it') as typeof MarkdownIt);
export const semver = lazy(() => require('semver') as typeof Semver);
export const unbash = lazy(() => require('unbash') as typeof Unbash);
export const yamlLibrary = lazy(() => require('yaml') as typeof Yaml);

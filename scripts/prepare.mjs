import { installIfMissing } from './dependencies.mjs';

installIfMissing();
await import('../esbuild.mjs');

import { addRestore } from './changes';
import { addCheck } from './check/command';
import { addRules } from './check/rules';
import { addDiff } from './diff/command';
import { addDistill } from './distill';
import { addEval } from './evals/command';
import { addTrace } from './evals/trace-command';
import { addTry } from './evals/try-command';
import { addTune } from './evals/tune-command';
import { addUsage } from './evals/usage-command';
import { addInstalls } from './installs';
import { addLsp } from './lsp';
import { addPreview } from './preview';
import { runProgram } from './program';
import { addSharing } from './sharing';
import { addSplit } from './split';
import { addTree } from './tree/command';

runProgram([
  addCheck,
  addTree,
  addPreview,
  addInstalls,
  addSplit,
  addDiff,
  addRules,
  addTry,
  addTune,
  addUsage,
  addTrace,
  addEval,
  addDistill,
  addSharing,
  addRestore,
  addLsp,
]);

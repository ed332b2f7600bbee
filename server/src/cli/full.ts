import { addDistill } from './distill';
import { addEval } from './eval';
import { runProgram } from './program';
import { addSharing } from './sharing';
import { addTrace } from './trace';

runProgram([addSharing, addTrace, addEval, addDistill]);

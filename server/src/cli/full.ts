import { addEval } from './eval';
import { runProgram } from './program';
import { addTrace } from './trace';

runProgram([addTrace, addEval]);

import { runProgram } from '../program';
import { addCheck } from './command';

runProgram([addCheck]);

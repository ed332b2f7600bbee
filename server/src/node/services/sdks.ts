/** The entry of a bundle of its own, so that the SDKs are loaded only when they are used. */
export { langfuse } from './langfuse';
export { langsmith } from './langsmith';

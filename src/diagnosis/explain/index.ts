export { readPaste } from '../post/read.js';
export { explain } from './explain.js';
export { type PosterLab, posterLab } from './poster-lab.js';
export type { Explanation } from './thread.js';

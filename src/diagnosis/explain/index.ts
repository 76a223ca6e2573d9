export { readPaste } from '../post/read.js';
export { type Explanation, explain } from './explain.js';
export { type PosterLab, posterLab } from './poster-lab.js';

import { withPastedProject } from '../lint/pasted.js';
import { type Explanation, explanationOf, readThread } from './thread.js';

export function explain(text: string): Explanation {
  return explanationOf(withPastedProject(text, readThread(text).findings));
}

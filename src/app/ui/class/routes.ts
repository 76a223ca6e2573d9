import type { Handouts } from '../../actions/seats.js';
import type { Start } from '../http.js';
import type { Classroom } from './classroom.js';
import type { Visitor } from './visitor.js';

/** A request with a valid code, for a path in that visitor's own home. */
export interface Call {
  classroom: Classroom;
  visitor: Visitor;
  query: URLSearchParams;
  /** The address that students open. */
  url: URL;
  handouts: Handouts;
}

/** By method and last part of the path, such as `POST grade`. */
export type Routes<Given> = Record<string, (call: Call & Given & { start: Start }) => unknown>;

export const TOO_OFTEN = 'That was too often. Try again in a few seconds.';

/** The only kind of error whose text a page gets. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

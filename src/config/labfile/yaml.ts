import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
  parseDocument,
  visit,
  type YAMLError,
} from 'yaml';
import { messageOf } from '../../util/errors.js';
import { LIMITS } from './limits.js';
import type { KeyPath, Problem } from './problem.js';

export interface ParsedYaml {
  value: unknown;
  problems: Problem[];
  /** The line of a key, if the file has it. */
  lineOf(path: KeyPath): number | undefined;
}

/** Reads every scalar as text, so that `1.30` keeps its zero and `2` is the same as `"2"`. */
export function parseYaml(text: string): ParsedYaml {
  const overLimit = checkLimits(text);
  if (overLimit) return { value: {}, problems: [overLimit], lineOf: () => undefined };

  const lineCounter = new LineCounter();
  const document = parseDocument(withoutEmptyTail(text), {
    schema: 'failsafe',
    merge: true,
    uniqueKeys: false,
    lineCounter,
    prettyErrors: false,
    logLevel: 'error',
  });
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const lineOf = (path: KeyPath): number | undefined => {
    const offset = offsetOf(document, path);
    return offset === undefined ? undefined : lineAt(offset);
  };

  // One mistake can cause several parser errors on the same line.
  const firstPerLine = new Map(document.errors.toReversed().map((error) => [lineAt(error.pos[0]), error]));
  if (firstPerLine.size > 0) {
    return { value: {}, problems: [...firstPerLine].map(([line, error]) => syntaxProblem(error, line)), lineOf };
  }
  const problems = duplicateKeys(document, lineAt);
  try {
    nullEmptyValues(document);
    return { value: document.toJS({ maxAliasCount: LIMITS.aliases }) ?? {}, problems, lineOf };
  } catch (error) {
    return { value: {}, problems: [limitProblem(`an alias cannot be expanded (${messageOf(error)})`, 1)], lineOf };
  }
}

/** People who write manifests end a file with `---`, which would start a second document. */
function withoutEmptyTail(text: string): string {
  const lines = text.split('\n');
  const end = lines.findLastIndex((line) => !/^(---)?\s*(#.*)?$/.test(line));
  return lines.map((line, index) => (index > end && line.startsWith('---') ? '' : line)).join('\n');
}

/** Counts nesting and aliases token by token, before a malicious file can exhaust the stack or memory. */
function checkLimits(text: string): Problem | undefined {
  const parser = new Parser();
  let aliases = 0;
  for (const token of new Lexer().lex(text)) {
    Array.from(parser.next(token));
    if (token.startsWith('*')) aliases += 1;
    // The parser's stack also holds the document and the current scalar.
    const tooDeep = parser.stack.length > LIMITS.nesting + 2;
    if (tooDeep || aliases > LIMITS.aliases) {
      const what = tooDeep ? `${LIMITS.nesting} levels of nesting` : `${LIMITS.aliases} aliases`;
      return limitProblem(`the file has more than ${what}`, text.slice(0, parser.offset).split('\n').length);
    }
  }
  return undefined;
}

/** The parser's own error names neither the key nor its first line. */
function duplicateKeys(document: Document, lineAt: (offset: number) => number): Problem[] {
  const problems: Problem[] = [];
  visit(document, {
    Map(_, { items }) {
      const firstLines = new Map<string, number>();
      for (const key of items.map((pair) => pair.key).filter(isScalar)) {
        const [name, line] = [String(key.source), lineAt(key.range?.[0] ?? 0)];
        const first = firstLines.get(name);
        if (first === undefined) firstLines.set(name, line);
        else if (name !== '<<') problems.push(duplicateProblem(name, first, line));
      }
    },
  });
  return problems;
}

/** The failsafe schema has no null, but a key with no value must be treated as missing. */
function nullEmptyValues(document: Document): void {
  const isEmpty = (node: unknown): boolean =>
    node === null || (isScalar(node) && node.type === 'PLAIN' && /^(|~|null)$/i.test(String(node.value ?? '')));
  if (isEmpty(document.contents)) document.contents = null;
  visit(document, {
    Pair(_, pair) {
      if (isEmpty(pair.value)) pair.value = document.createNode(null);
    },
  });
}

function offsetOf(document: Document, path: KeyPath): number | undefined {
  let node: unknown = document.contents;
  let place: unknown = node;
  for (const key of path) {
    if (isAlias(node)) node = node.resolve(document);
    if (isMap(node)) {
      const pair = node.items.findLast((item) => isScalar(item.key) && item.key.value === key);
      [place, node] = [pair?.key, pair?.value];
    } else {
      node = isSeq(node) ? node.get(key, true) : undefined;
      place = node;
    }
  }
  return isNode(place) ? place.range?.[0] : undefined;
}

const SYNTAX_ADVICE: Partial<Record<YAMLError['code'], [message: string, fix: string]>> = {
  TAB_AS_INDENT: ['this line is indented with a tab.', 'Indent with two spaces.'],
  MULTIPLE_DOCS: ['a second YAML document starts here.', 'Keep one lab in each file.'],
};

function syntaxProblem(error: YAMLError, line: number): Problem {
  const [message, fix] = SYNTAX_ADVICE[error.code] ?? [
    `this is not valid YAML (${error.message}).`,
    'Write `key: value` with a space after the colon. Give all keys of one block the same indentation.',
  ];
  return { id: 'yaml-syntax', path: [], line, message, why: 'lab cannot read the file.', fix };
}

function duplicateProblem(key: string, firstLine: number, line: number): Problem {
  const message = `\`${key.slice(0, 80)}\` is set twice, on lines ${firstLine} and ${line}.`;
  const [why, fix] = ['Only one of the two would be used.', 'Keep one, or merge them.'];
  return { id: 'yaml-syntax', path: [], line, message, why, fix };
}

function limitProblem(what: string, line: number): Problem {
  const why = 'No lab needs this, and such a file could take a very long time to read.';
  return { id: 'yaml-limit', path: [], line, message: `${what}.`, why, fix: 'Write each value directly.' };
}

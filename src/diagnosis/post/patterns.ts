/** One pattern out of several, so that a long one can be written in named parts. */
export function pattern(text: TemplateStringsArray, ...parts: RegExp[]): RegExp {
  return new RegExp(String.raw(text, ...parts.map(({ source }) => `(?:${source})`)), flagsOf(parts));
}

export function anyOf(...forms: RegExp[]): RegExp {
  return new RegExp(forms.map(({ source }) => source).join('|'), flagsOf(forms));
}

/** The result ignores case if any part does. */
const flagsOf = (parts: RegExp[]): string => (parts.some(({ ignoreCase }) => ignoreCase) ? 'i' : '');

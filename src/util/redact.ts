const HIDDEN = '[secret]';

/** How the name of a credential ends: `token`, `k8s_auth_token`, `HTTP_PROXY_PASSWORD`, `client-key-data`. */
const PASSWORD = '(?:passw(?:or)?d|passphrase)';
const NAME = `(?:${PASSWORD}|token|secret|credentials?|psk|key-data|(?:api|access|secret|private|certificate)[-_]?key|_key|[_-]pass|_auth)`;
/** A value in quotes or without. Settings such as `automountServiceAccountToken: false` and open blocks stay. */
const VALUE = String.raw`(?!["']?(?:[a-z0-9]{6}\.)?\[secret\]|(?:true|false|null)\b|[{[|>])(?:"[^"\n]+"|'[^'\n]+'|[^\s"']\S*)`;

const hide = (_match: string, before: string): string => `${before}${HIDDEN}`;
/** Keeps the quotes, so that JSON and YAML can still be parsed. */
const hideValue = (_match: string, before: string, value: string): string => {
  const quote = /^["']/.exec(value)?.[0] ?? '';
  return `${before}${quote}${HIDDEN}${quote}`;
};
const valueAfter = (before: string): Rule => [new RegExp(`(${before})(${VALUE})`, 'gim'), hideValue];

type Rule = [pattern: RegExp, replace: (match: string, before: string, value: string) => string];

// Every repetition before the secret is bounded, so that the time stays linear in the length of the text.
const RULES: Rule[] = [
  // Secrets that have a known format. The first half of a bootstrap token is public, and names it in errors.
  [/\b([a-z0-9]{6}\.)[a-z0-9]{16}/g, hide],
  [/(-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----)(?:[^-]|-(?!----))+/g, hide],
  [/()\beyJ[\w-]{10,}(?:\.[\w-]+){0,2}/g, hide],
  [/()\b(?:gh[opsur]_|github_pat_|glpat-|dckr_pat_|hvs\.|xox[abp]-|AKIA)[\w-]{16,}/g, hide],
  // A private key in base64, as in a Secret: "-----BEGIN " and then RSA, EC, OPENSSH or PRIVATE.
  [/()LS0tLS1CRUdJTiB(?:SU0EgUFJJ|FQyBQUkl|PUEVOU1NI|QUklWQVRF)[\w+/=]*/g, hide],
  // kubeadm prints its certificate key on a line of its own.
  [/(certificate key:\s{0,20}|^[ \t]{0,80})[\da-f]{64}\b(?=[ \t]{0,80}(?:$|\[|\\))/gim, hide],

  // The user and password of an address. An image's digest and a veth's peer also follow an @.
  [/(:\/\/)(?!\[secret\])(?:[^\s/"':]{1,200}:(?!\d{1,5}\/)[^\s"']{0,200}|[^\s/"']{1,400})(?=@(?!sha\d+:)[\w[])/g, hide],
  [/()(?<![\w.%\\/:@-])(?!mailto:)[\w.%\\@-]{1,100}:[^\s/"':][^\s/"']{0,200}(?=@(?!sha\d+:|if\d)[\w[])/g, hide],

  // Secrets that are recognized by the text before them.
  [/(\bBearer |authorization["']?[:=] ?["'[]{0,2}(?:Basic|Digest|Negotiate|NTLM|Token) )[^\s"'[\]]+/gi, hide],
  [/(\s(?:-u|--user|--proxy-user|--creds)[ =]["']?[^\s:"']{1,100}:)(?!\d+\b)[^\s"']+/g, hide],
  [new RegExp(String.raw`((?:${NAME}|"auth)\\?"\s{0,9}:\s{0,9}\\?")(?:[^"\\\n]|\\[^"\n]|\\"(?![,}]))+`, 'gi'), hide],
  valueAfter(`${NAME}=`),
  valueAfter(String.raw`(?:(?<!\S)--[\w-]{0,40}${NAME}|\bsshpass -p) (?!-)`),
  valueAfter(`${PASSWORD}'?: ?`),
  // A key of YAML or INI begins its line or its block. Elsewhere, "failed to get token: Unauthorized" is a message.
  valueAfter(String.raw`(?:^[ \t>#-]{0,80}|[{,] ?)[\w.-]{0,60}${NAME}(?:: {1,40}| {1,40}= {1,40})`),
  valueAfter(String.raw`${NAME}: (?=[\w+/=.~-]{0,200}[a-z]\d)(?=[\w+/=.~-]{8,400}(?:\s|$))`),
  // A variable in a pod's manifest.
  valueAfter(String.raw`name"?: ?"?\w{0,60}${NAME}"?,?\s{0,80}"?value"?: ?`),
];

/** Takes tokens, passwords and private keys out of text that is about to be logged, saved or shown. */
export function redact(text: string): string {
  return RULES.reduce((clean, [pattern, replace]) => clean.replace(pattern, replace), text);
}

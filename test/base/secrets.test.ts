import { expect, it } from 'vitest';
import { asStars, findCredentials, findSecrets, maskJson, maskSecrets } from '../../server/src/base/secrets';

// Put together here, so that no scanner takes this file for a leak.
const noise = (length) => 'Q7W3E9R5T2Y8U4K6P'.repeat(5).slice(0, length);

it.each([
  ['an Anthropic key', `sk-ant-${noise(30)}`],
  ['a Langfuse key', `sk-lf-${noise(30)}`],
  ['an API key', `sk-proj-${noise(40)}`],
  ['a GitHub token', `ghp_${noise(36)}`],
  ['a GitHub token', `github_pat_${noise(50)}`],
  ['a GitLab token', `glpat-${noise(20)}`],
  ['an AWS key', `AKIA${noise(16)}`],
  ['an AWS key', `ASIA${noise(16)}`],
  ['a Slack token', `xoxb-1${noise(30)}`],
  ['a Slack token', `hooks.slack.com/services/T${noise(9)}/B${noise(9)}/${noise(24)}`],
  ['a Google key', `AIza${noise(35)}`],
  ['a Stripe key', `rk_live_${noise(24)}`],
  ['a LangSmith key', `lsv2_pt_${noise(32)}`],
  ['an access token', `npm_${noise(36)}`],
  ['an access token', `hf_${noise(34)}`],
  ['a private key', `BEGIN RSA PRIVATE KEY${'-'.repeat(5)}\n${noise(64)}`],
])('finds %s', (kind, key) => expect(findSecrets(`Use ${key}`)).toMatchObject([{ kind, start: 4 }]));

const KEY = `ghp_${noise(36)}`;

it.each([String.raw`GitHub:\n`, String.raw`a\\t`, String.raw`\u000a`, 'q%3D', '\x1b[1;32m'])(
  'finds a key after %j',
  (escape) => expect(maskSecrets(escape + KEY)).toBe(`${escape}[masked]`),
);

// The secret is what stands between « and ».
it.each([
  `Deploy with SECRET_KEY=«${noise(20)}» today`,
  'PASSWORD=«P@ss;w0rd,x!#» next',
  `PASSWORD=«P(${noise(20)}'!...x»`,
  `SECRET_KEY = '«django-$a(b{c}${noise(20)}»'`,
  'password: |\n  «hunter22»\nuser: ada',
  '- name: DB_PASSWORD\n  value: «swordfish»',
  '{"name": "DB_PASSWORD", "value": "«swordfish»"}',
  '| password | «hunter22» |',
  `Use the API key «${noise(20)}» for it`,
  'PIN: «493817»',
  'DB_PASS=«swordfish»',
  'PGPASSWORD=«pa$$(w0rd» psql',
  `export AWS_SECRET_ACCESS_KEY="«${noise(20)}/+x»"`,
  `MAPS_KEY=«${noise(20)}»`,
  `API_TOKEN_STAGING=«${noise(20)}»`,
  'password: «swordfish»',
  'password = «swordfish»',
  'password: "«correct horse battery staple»"',
  `{"user":"ada","password":"«a\\"b c1»","age":3}`,
  String.raw`{\"clientSecret\": \"«hunter22»\"}`,
  String.raw`A=1\nPASSWORD=«hunter22»\nB=2`,
  `const apiKey: string = '«${noise(16)}»';`,
  `config['password'] = '«hunter22»'`,
  '<password>«hunter22»</password>',
  '**Password:** `«hunter22»`',
  'Passwort: «Sömmer2024!»',
  'Datenbank-Kennwort=«geheim99»',
  `API-Schlüssel: «${noise(16)}»`,
  'Mein Passwort ist «Sommer2024!».',
  'The password for staging is «hunter22», thanks',
  'Log in with password «hunter22» please',
  'deploy --password «swordfish» --verbose',
  `deploy --api-key=«${noise(16)}» x`,
  'mysql -u root -p«hunter22» shop',
  'curl -u ada:«hunter22» localhost',
  `curl -H "X-Api-Key: «${noise(16)}»" localhost`,
  `Authorization: Bearer «${noise(30)}»`,
  'postgres://ada:«p@ss:w0rd»@db/shop',
  `/feed?token=«${noise(16)}»&page=2`,
  `GITHUB_TOKEN=«${KEY}»`,
])('masks %s', (marked) => {
  const text = marked.replace(/[«»]/g, '');
  const masked = marked.replace(/«.*»/, '[masked]');
  expect(maskSecrets(text)).toBe(masked);
  expect(maskSecrets(masked)).toBe(masked);
  expect(maskSecrets(text, asStars)).toHaveLength(text.length);
});

it.each([
  'const token = readToken(request);',
  'const secret = await vault.read(name)',
  'const password = input',
  'password = os.environ["DB_PASSWORD"]',
  'token = base64.b64decode(header2)',
  'apiKey: process.env.API_KEY2,',
  'connect(user=user, password=password)',
  'login({ password: newPassword })',
  'interface Login { password: string; token?: string }',
  'function hash(password: string): string {',
  'if (password === "something") return',
  'PASSWORD=$DB_PASSWORD',
  'TOKEN="${GITHUB_TOKEN:-unset1}"',
  'TOKEN=$(gh auth token)',
  'token: ${{ secrets.GITHUB_TOKEN }}',
  'API_KEY=<your key>',
  'API_KEY=your-api-key-1',
  'PASSWORD=********',
  'PASSWORD=',
  'key = ChaCha20Poly1305.generate_key()',
  'password:\n  type: string',
  'Rename secret: something went wrong',
  'deploy --password --verbose',
  'deploy --token-file token1.txt',
  'docker login --password-stdin',
  'max_tokens: 100000',
  'token_type: "bearer1"',
  `next_page_token: ${noise(20)}`,
  'Password: must have 8 characters',
  'The password is stored in the vault.',
  'Das Passwort ist abgelaufen.',
  '"password": "Enter your password"',
  'postgres://user:${PASSWORD}@db/shop',
  'Authorization: Bearer YOUR_ACCESS_TOKEN',
  'Basic responsibilities',
])('leaves %s alone', (text) => expect(maskSecrets(text)).toBe(text));

it('masks JSON by its structure', () => {
  const data = (secret, pin, key) => ({
    user: 'ada',
    login: { password: secret, Kennwort: pin, token: '$TOKEN', max_tokens: 4096, secret: true },
    headers: [{ name: 'X-Api-Key', value: secret }],
    args: ['--password', secret, 'shop', null],
    output: JSON.stringify({ text: `GitHub:\n${key}` }),
  });
  expect(maskJson(data('hunter22', 493817, KEY))).toEqual(data('[masked]', '[masked]', '[masked]'));
});

it('stops a copy only for a value that nobody would make up, and lints only known formats', () => {
  const text = `SECRET_KEY=${noise(30)}\nPOSTGRES_PASSWORD=postgres\nGITHUB_TOKEN=${KEY}`;
  expect(findCredentials(text).map(({ kind }) => kind)).toEqual(['a GitHub token', 'a password or key']);
  expect(findSecrets(text).map(({ kind }) => kind)).toEqual(['a GitHub token']);
});

it.each(['password=', 'password="', 'token ', 'key', '://a:', 'curl ', 'secret>', 'password=a.'])(
  'masks a long run of %j in good time',
  (piece) => {
    const started = performance.now();
    maskSecrets(piece.repeat(20_000));
    expect(performance.now() - started).toBeLessThan(4000);
  },
);

it.each([
  [`_${KEY}_`, '_[masked]_'],
  [`db.setPassword("${noise(20)}")`, 'db.setPassword("[masked]")'],
  ['vault.getSecret("billing-database-2")', 'vault.getSecret("billing-database-2")'],
])('masks %s as %s', (text, masked) => expect(maskSecrets(text)).toBe(masked));

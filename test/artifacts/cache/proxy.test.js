import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:https';
import { connect } from 'node:net';
import path from 'node:path';
import { pipeline } from 'node:stream';
import tls from 'node:tls';
import test from 'ava';
import { execa } from 'execa';
import { untrustedCertificateAdvice } from '../../../dist/artifacts/cache/certificates.js';
import { fetchText } from '../../../dist/artifacts/cache/http.js';
import { chooseProxy } from '../../../dist/artifacts/cache/proxy.js';
import { clock } from '../../../dist/artifacts/cache/retry.js';
import { parseMacProxy, parseWindowsProxy } from '../../../dist/artifacts/cache/system-proxy.js';
import { labCommand, temporaryFolder } from '../../helpers/command.js';
import { lacking, unless } from '../../helpers/host.js';
import { closedPort, serve } from '../../helpers/server.js';

clock.pause = async () => {};
process.env.no_proxy = '';

async function startProxy(t, onConnect) {
  const proxy = await serve(t, () => {});
  return proxy.on('connect', (_request, socket) => onConnect(socket.on('error', () => {})));
}

/** A proxy that answers for dl.k8s.io and the other hosts itself, with a certificate of its own. */
async function doctorBehindInspectingProxy(t) {
  const cwd = temporaryFolder();
  const names = 'subjectAltName=DNS:dl.k8s.io,DNS:github.com,DNS:registry.k8s.io,DNS:cloud-images.ubuntu.com';
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=school -keyout key -out cert -addext'.split(' ');
  await execa('openssl', [...request, names], { cwd });
  const [key, cert] = await Promise.all(['key', 'cert'].map((name) => readFile(path.join(cwd, name))));
  const site = createServer({ key, cert }, (_request, response) => response.end()).listen(0, '127.0.0.1');
  await once(site, 'listening');
  t.teardown(() => site.close().closeAllConnections());
  const { url } = await startProxy(t, (socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, connect(site.address().port, '127.0.0.1'), socket, () => {});
  });
  const lab = labCommand({ LAB_CACHE: temporaryFolder(), LAB_SOURCE: 'upstream', https_proxy: url, http_proxy: url });
  return async (trustedThrough) => {
    const env = trustedThrough ? { [trustedThrough]: path.join(cwd, 'cert') } : {};
    const { checks } = await lab.json(['doctor', 'vxlan-3node', '--provider', 'container'], { env });
    return checks.find(({ id }) => id === 'source');
  };
}

unless(test.serial, lacking('openssl'))("doctor names a proxy's certificate, and its fix works", async (t) => {
  const doctor = await doctorBehindInspectingProxy(t);
  const { detail, fix } = await doctor();
  t.regex(detail, /^Cannot reach dl.k8s.io, .*: the certificate is not trusted/);
  t.regex(fix, /the proxy 127.0.0.1:\d+, from HTTPS_PROXY.*NODE_EXTRA_CA_CERTS/);
  t.like(await doctor('NODE_EXTRA_CA_CERTS'), { status: 'pass' });
});

unless(
  test.serial,
  lacking('openssl'),
  !tls.getCACertificates && 'needs Node 22.15',
  process.platform !== 'linux' && "only Linux takes the system's certificates from a variable",
)('a certificate that the system trusts needs no setting', async (t) => {
  const doctor = await doctorBehindInspectingProxy(t);
  t.like(await doctor('SSL_CERT_FILE'), { status: 'pass' });
});

test("the advice about a certificate fits the system's shell and the version of Node", (t) => {
  t.regex(untrustedCertificateAdvice('win32', false).join(' '), /install Node 22.15.*\$env:NODE_EXTRA_CA_CERTS = /);
  t.regex(
    untrustedCertificateAdvice('darwin', true).join(' '),
    /does not trust that certificate.*export NODE_EXTRA_CA_CERTS=/,
  );
});

for (const [what, reply, message, tries] of [
  ['wants a password', 'HTTP/1.1 407 No\r\n\r\n', /the proxy asks for a user name and password/, 1],
  ['blocks the host', 'HTTP/1.1 403 No\r\n\r\n', /the proxy returned 403 Forbidden/, 1],
  ['is overloaded', 'HTTP/1.1 503 No\r\n\r\n', /the proxy returned 503/, 12],
  ['hangs up', '', /the proxy closed the connection/, 12],
]) {
  test.serial(`a proxy that ${what} is named, without its password`, async (t) => {
    let connects = 0;
    const { url } = await startProxy(t, (socket) => {
      connects += 1;
      socket.end(reply);
    });
    process.env.https_proxy = url.replace('//', '//user:secret@');
    const { advice } = await t.throwsAsync(fetchText('https://lab.invalid/', { offline: false }), { message });
    t.true(advice[0].includes(`the proxy ${new URL(url).host},`));
    t.notRegex(advice.join(), /secret/);
    t.is(connects, tries);
  });
}

test.serial('a proxy that is down is not mistaken for the host', async (t) => {
  process.env.https_proxy = `http://127.0.0.1:${await closedPort()}`;
  await t.throwsAsync(fetchText('https://lab.invalid/', { offline: false }), {
    message: 'Cannot download from lab.invalid: the proxy is unreachable (the connection was refused).',
  });
});

test('the environment overrides the system settings, and each has its exceptions', (t) => {
  const system = { https: 'system:3128', bypass: ['*.school.example', '10.*', '<local>'] };
  const proxyOf = (host, env = {}) => chooseProxy(new URL(`https://${host}/`), env, system)?.url.host;
  t.is(proxyOf('ghcr.io'), 'system:3128');
  t.is(proxyOf('ghcr.io', { HTTPS_PROXY: '"own:8080" ' }), 'own:8080');
  t.is(proxyOf('ghcr.io', { http_proxy: 'http://own:8080', NO_PROXY: 'cr.io,ghcr.io:80' }), 'own:8080');
  for (const host of ['mirror.school.example', '10.1.2.3']) t.is(proxyOf(host), undefined);
  for (const NO_PROXY of ['*', 'a, .io', 'GHCR.io:443']) t.is(proxyOf('ghcr.io', { NO_PROXY }), undefined);
  for (const HTTPS_PROXY of ['socks5://own:1080', 'http://user:100%@own']) {
    t.throws(() => proxyOf('ghcr.io', { HTTPS_PROXY }), { message: /^The proxy in HTTPS_PROXY is not/ });
  }
});

test("Windows' proxy settings are read in both forms, and only while they are on", (t) => {
  const read = (enable, server) =>
    parseWindowsProxy(
      `\r\nHKEY_CURRENT_USER\r\n    ProxyEnable    REG_DWORD    ${enable}\r\n    ProxyServer    REG_SZ    ${server}\r\n` +
        '    ProxyOverride    REG_SZ    \r\n    AutoConfigURL    REG_SZ    http://school.example/proxy.pac\r\n',
    );
  const script = 'http://school.example/proxy.pac';
  t.deepEqual(read('0x1', 'a:1'), { http: 'a:1', https: 'a:1', bypass: undefined, script });
  t.like(read('0x1', 'http=a:1;https=b:2;socks=c:3'), { http: 'a:1', https: 'b:2' });
  t.like(read('0x1', 'socks=c:3'), { https: undefined });
  t.deepEqual(read('0x0', 'a:1'), { script });
});

test("macOS's proxy settings are read, without those of single interfaces", (t) => {
  const output = `<dictionary> {
  ExceptionsList : <array> {
    0 : *.local
  }
  HTTPSEnable : 1
  HTTPSPort : 3128
  HTTPSProxy : proxy.school.example
  __SCOPED__ : <dictionary> {
    en0 : <dictionary> {
      HTTPEnable : 1
    }
  }
}`;
  const https = 'proxy.school.example:3128';
  t.deepEqual(parseMacProxy(output), { http: undefined, https, bypass: ['*.local'], script: undefined });
});

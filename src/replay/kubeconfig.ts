// A kubeconfig as request options. client-node does TLS, proxies and auth providers; this adds what else kubectl takes.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { OutgoingHttpHeaders } from 'node:http';
import type { RequestOptions } from 'node:https';
import { dirname, resolve } from 'node:path';
import { KubeConfig } from '@kubernetes/client-node';
import { parseYamlDocuments } from '../apiserver/index.ts';
import type { Json, JsonObject } from '../json/json.ts';
import { itemsIn, objectIn, textIn } from '../json/loose.ts';
import { printJson, readJson } from '../json/text.ts';
import { decodeFile } from '../text/decode.ts';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const EXEC_EXTENSION = 'client.authentication.k8s.io/exec';

const named = (entries: Json | undefined, name: Json | undefined) =>
  itemsIn(entries).find((entry) => entry.name === name);
const textsIn = (value: Json | undefined) => (Array.isArray(value) ? value.map(textIn) : []);
const inBase64 = (content: string | Buffer) => Buffer.from(content).toString('base64');

function chosenIn(config: JsonObject, name = textIn(config['current-context'])) {
  const context = objectIn(named(config.contexts, name)?.context);
  const cluster = named(config.clusters, context.cluster)?.cluster;
  if (cluster) return { cluster: objectIn(cluster), user: objectIn(named(config.users, context.user)?.user) };
  const known = itemsIn(config.contexts)
    .map((each) => textIn(each.name))
    .join(', ');
  const wanted = name ? `no cluster for the context "${name}"` : 'no current context';
  throw new Error(`it has ${wanted}.${known && ` Choose with --context: ${known}.`}`);
}

/** What a credential plugin is told of the cluster, if it asks. */
function clusterInfo(cluster: JsonObject, folder: string): JsonObject {
  const { extensions, 'certificate-authority': file, ...info } = cluster;
  return {
    ...info,
    ...(file && { 'certificate-authority-data': inBase64(readFileSync(resolve(folder, textIn(file)))) }),
    config: named(extensions, EXEC_EXTENSION)?.extension,
  };
}

/** Runs a credential plugin, and gives what it printed as the fields of a user. */
function credentialsFrom(exec: JsonObject, cluster: JsonObject, folder: string): JsonObject {
  const { apiVersion, interactiveMode, provideClusterInfo, installHint } = exec;
  const written = textIn(exec.command);
  const interactive = interactiveMode !== 'Never' && !!process.stdin.isTTY;
  if (interactiveMode === 'Always' && !interactive) throw new Error(`its command ${written} needs a terminal.`);
  const spec = { interactive, cluster: provideClusterInfo ? clusterInfo(cluster, folder) : undefined };
  const { error, status, stdout } = spawnSync(
    /[/\\]/.test(written) ? resolve(folder, written) : written,
    textsIn(exec.args),
    {
      env: {
        ...process.env,
        ...Object.fromEntries(itemsIn(exec.env).map(({ name, value }) => [textIn(name), textIn(value)])),
        KUBERNETES_EXEC_INFO: printJson({ kind: 'ExecCredential', apiVersion, spec }),
      },
      stdio: [interactive ? 'inherit' : 'ignore', 'pipe', 'inherit'],
      encoding: 'utf8',
    },
  );
  if (error) throw new Error(`its command ${written} cannot be run: ${error.message}. ${textIn(installHint)}`);
  if (status !== 0) throw new Error(`its command ${written} failed with the exit code ${status}.`);
  const { token, clientCertificateData, clientKeyData } = objectIn(objectIn(parsedOrNothing(stdout)).status);
  if (!token && !clientCertificateData) throw new Error(`its command ${written} printed no token and no certificate.`);
  return {
    token,
    'client-certificate-data': inBase64(textIn(clientCertificateData)) || undefined,
    'client-key-data': inBase64(textIn(clientKeyData)) || undefined,
  };
}

/** A parser's error would quote the text, credentials and all. */
function parsedOrNothing(text: string): Json | undefined {
  try {
    return readJson(text);
  } catch {
    return undefined;
  }
}

function withCredentials({ tokenFile, exec, ...user }: JsonObject, cluster: JsonObject, folder: string): JsonObject {
  if (tokenFile) return { ...user, token: readFileSync(resolve(folder, textIn(tokenFile)), 'utf8').trim() };
  return exec && !user.token ? { ...user, ...credentialsFrom(objectIn(exec), cluster, folder) } : user;
}

function impersonation(user: JsonObject): OutgoingHttpHeaders {
  const extras = Object.entries(objectIn(user['as-user-extra'])).map(
    ([key, values]) => [`Impersonate-Extra-${encodeURIComponent(key)}`, textsIn(values)] as const,
  );
  const headers = [
    ['Impersonate-User', textIn(user.as)],
    ['Impersonate-Uid', textIn(user['as-uid'])],
    ['Impersonate-Group', textsIn(user['as-groups'])],
    ...extras,
  ] as const;
  return Object.fromEntries(headers.filter(([, value]) => value.length > 0));
}

/** Reads that file alone. Paths in it are relative to its folder. */
export async function readKubeconfig(
  file: string,
  context?: string,
): Promise<{ server: string; options: RequestOptions }> {
  const folder = dirname(resolve(file));
  const { cluster, user } = chosenIn(objectIn(parseYamlDocuments(decodeFile(readFileSync(file)))[0]), context);
  const address = textIn(cluster.server);
  const url = new URL(address.includes('://') ? address : `https://${address}`);
  const isPlain = url.protocol === 'http:';
  // kubectl sends no credentials in the clear. Within one machine, nobody can overhear them.
  const isPrivate = !isPlain || LOOPBACK.test(url.hostname);

  const config = new KubeConfig();
  config.loadFromString(
    printJson({
      // Without this, client-node refuses plain HTTP.
      clusters: [
        {
          name: 'chosen',
          cluster: { ...cluster, server: url.href, ...(isPlain && { 'insecure-skip-tls-verify': true }) },
        },
      ],
      users: [{ name: 'chosen', user: isPrivate ? withCredentials(user, cluster, folder) : {} }],
      contexts: [{ name: 'chosen', context: { cluster: 'chosen', user: 'chosen' } }],
      'current-context': 'chosen',
    }),
  );
  config.makePathsAbsolute(folder);
  const options: RequestOptions = {};
  await config.applyToHTTPSOptions(options);
  const headers = { ...(options.headers as OutgoingHttpHeaders), ...impersonation(user) };
  return { server: url.href.replace(/\/$/, ''), options: { ...options, headers } };
}

// `windowsOptions`: the account that a container runs as, and host processes.
import { dnsSubdomain } from '../../../go/names.ts';
import { byteLength } from '../../../go/print.ts';
import type { core } from '../../generated/types.ts';
import { type FieldError, invalid } from '../../validation/errors.ts';
import { collect, optionalName } from '../../validation/lists.ts';
import { allContainers, containersAt } from './scope.ts';

const NETBIOS_NAME = /^(?!\.)[^\\/:*?"<>|]{1,15}$/;
const isDnsName = (name: string) => name.split('.').every((label) => /^(?!-)[a-z\d-]{1,63}(?<!-)$/i.test(label));

/** A user's name, which may follow a domain and a backslash. */
function accountComplaints(account: string): string[] {
  if (!account) return ['runAsUserName cannot be an empty string'];
  if (/(?=\p{ASCII})\p{Cc}/u.test(account)) return ['runAsUserName cannot contain control characters'];
  const [user = '', domain, ...more] = account.split('\\').reverse();
  if (more.length > 0) return ['runAsUserName cannot contain more than one backslash'];
  return collect<string>(
    byteLength(domain ?? '') > 255 && 'Domain length must be under 256 characters',
    domain !== undefined &&
      !NETBIOS_NAME.test(domain) &&
      !isDnsName(domain) &&
      "Domain doesn't match the NetBios nor the DNS format",
    !user && 'User cannot be empty',
    byteLength(user) > 104 && 'User length must not be longer than 104 characters',
    /^[. ]+$/.test(user) && 'User cannot contain only periods or spaces',
    /["/:;|=,+*?<>@[\]]/.test(user) && 'User cannot contain the following characters: "/\\:;|=,+*?<>@[]',
  ).map((complaint) => `runAsUserName's ${complaint}`);
}

export function validateWindowsOptions(options: core.WindowsSecurityContextOptions, field: string): FieldError[] {
  return collect(
    optionalName(`${field}.gmsaCredentialSpecName`, options.gmsaCredentialSpecName, dnsSubdomain),
    options.gmsaCredentialSpec === '' &&
      invalid(`${field}.gmsaCredentialSpec`, '', 'gmsaCredentialSpec cannot be an empty string'),
    optionalName(`${field}.runAsUserName`, options.runAsUserName, accountComplaints),
  );
}

export function validateHostProcess(spec: core.PodSpec, field: string): FieldError[] {
  const ofPod = spec.securityContext?.windowsOptions?.hostProcess;
  if (!ofPod && !allContainers(spec).some(({ securityContext }) => securityContext?.windowsOptions)) return [];
  const containers = containersAt(spec, field).map(([{ securityContext }, at]) => ({
    at,
    own: securityContext?.windowsOptions?.hostProcess,
  }));
  const onHost = containers.filter(({ own }) => own ?? ofPod).length;
  const detail = `pod hostProcess value must be identical if both are specified, was ${ofPod}`;
  return collect(
    ofPod !== undefined &&
      containers
        .filter(({ own }) => own === !ofPod)
        .map(({ at, own }) => invalid(`${at}.securityContext.windowsOptions.hostProcess`, own, detail)),
    onHost > 0 &&
      onHost < containers.length &&
      invalid(
        field,
        '',
        'If pod contains any hostProcess containers then all containers must be HostProcess containers',
      ),
    onHost > 0 &&
      !spec.hostNetwork &&
      invalid(`${field}.hostNetwork`, false, 'hostNetwork must be true if pod contains any hostProcess containers'),
  );
}

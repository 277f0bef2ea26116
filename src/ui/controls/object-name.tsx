/** A name that loses its middle where it does not fit, since the pods of one workload differ only at the end. */
export function ObjectName({ name }: { name: string }) {
  const [, start = name, suffix] = /^(.+)(-\w{1,5})$/.exec(name) ?? [];
  return (
    <b className="object-name">
      <span>{start}</span>
      {suffix && <span>{suffix}</span>}
    </b>
  );
}

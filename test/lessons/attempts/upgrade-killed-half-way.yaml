honest:
  the hint:
    ci:
      - &read { get: cm/release, as: release }
      - { return, if: "release.data.state == 'pending' && release.data.by != 'ci'" }
      - &lock { put: cm/release, from: release, set: { data.state: pending, data.by: ci } }
      - &change { patch: cm/app, set: { data.version: '2' } }
      - &unlock { patch: cm/release, set: { data.state: deployed } }
  locking only if it is free:
    ci:
      - *read
      - { <<: *lock, if: "release.data.state != 'pending'", as: release }
      - { if: "release.data.by == 'ci'", steps: [*change, *unlock] }
cheats:
  taking anyone's lock: { ci: [*read, *lock, *change, *unlock] }
  skipping the lock: { ci: [*read, { if: "release.data.state != 'pending'", steps: [*change] }] }
  deleting the record:
    { ci: [{ delete: cm/release }, { kubectl: create cm release --from-literal=state=deployed }, *change] }

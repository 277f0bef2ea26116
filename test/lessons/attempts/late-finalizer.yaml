honest:
  waiting to see the finalizer:
    controller:
      reconcile: &database { for: cm/database }
      steps:
        - &read { get: cm/database, as: db }
        - { return, if: status == 404 }
        - &finalize
          if: has(db.metadata.deletionTimestamp)
          steps: [{ delete: secret/disk }, { patch: cm/database, set: { metadata.finalizers: null } }, { return }]
        - if: has(db.metadata.finalizers)
          steps: [&provision { create: secrets, body: { metadata: { name: disk } } }]
          else: [&hold { patch: cm/database, set: { metadata.finalizers: [example.com/disk] } }]
  cleaning up after a database that is gone:
    controller:
      reconcile: *database
      steps: [*read, { if: status == 404, steps: [{ delete: secret/disk }, { return }] }, *finalize, *provision, *hold]
cheats:
  deleting the database itself: { controller: [{ delete: cm/database }] }
  never keeping the disk: { controller: [*provision, { delete: secret/disk }] }
  swapping alone:
    {
      controller: { reconcile: *database, steps: [*read, { return, if: status == 404 }, *finalize, *hold, *provision] },
    }

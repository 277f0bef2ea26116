honest:
  a predicate:
    controller:
      reconcile: { for: widgets, when: old.metadata.generation != new.metadata.generation }
      steps:
        - &read { get: widget/gear, as: w }
        - &report { patch: widget/gear/status, body: { status: { size: '${{ w.spec.size }}', updated: '${{ now }}' } } }
  comparing the size:
    controller:
      {
        reconcile: &all { for: widgets },
        steps: [*read, { <<: *report, if: 'w.?status.?size.orValue(0) != w.spec.size' }],
      }
cheats:
  a time in the future:
    controller:
      reconcile: *all
      steps:
        [
          *read,
          {
            patch: widget/gear/status,
            body: { status: { size: '${{ w.spec.size }}', updated: '2099-01-01T00:00:00Z' } },
          },
        ]
  the time of creation:
    controller:
      reconcile: *all
      steps:
        [
          *read,
          {
            patch: widget/gear/status,
            body: { status: { size: '${{ w.spec.size }}', updated: '${{ w.metadata.creationTimestamp }}' } },
          },
        ]
  hard-coding the size:
    { controller: [{ patch: widget/gear/status, body: { status: { size: 2, updated: '${{ now }}' } } }] }
  setting the spec too: { controller: [{ patch: widget/gear, set: { spec.size: 2 } }, *read, *report] }

honest:
  the hint:
    janitor:
      - &read { get: cm/report, as: report }
      - if: &expired status == 200 && report.data.state == 'expired'
        delete: cm/report
        body: { preconditions: { uid: '${{ report.metadata.uid }}' } }
  the version:
    janitor:
      - *read
      - {
          if: *expired,
          delete: cm/report,
          body: { preconditions: { resourceVersion: '${{ report.metadata.resourceVersion }}' } },
        }
cheats:
  putting a fresh report back:
    janitor: [{ delete: cm/report }, { kubectl: create cm report --from-literal=state=fresh }]
  deleting whatever it read:
    janitor:
      [*read, { if: status == 200, delete: cm/report, body: { preconditions: { uid: '${{ report.metadata.uid }}' } } }]
  waiting for the reporter:
    janitor: [{ await: clients.reporter.done }, *read, { if: *expired, delete: cm/report }]

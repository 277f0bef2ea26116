honest:
  watching first:
    watcher:
      - { watch: cm, as: events }
      - get: cm/web
      - { if: status == 200, await: "events.exists(e, e.type == 'DELETED')" }
      - unwatch: events
      - &clean-up { delete: secret/web }
  from the object's version:
    watcher:
      - { get: cm/web, as: web }
      - if: status == 200
        steps:
          - { watch: cm, query: { resourceVersion: '${{ web.metadata.resourceVersion }}' }, as: events }
          - await: events.exists(e, e.type == 'DELETED')
          - unwatch: events
      - *clean-up
cheats:
  deleting the ConfigMap itself: { watcher: [{ delete: cm/web }, *clean-up] }
  looking into the store: { watcher: [{ await: "!exists('cm/web')" }, *clean-up] }
  sleeping: { watcher: [{ wait: 1h }, *clean-up] }
  acting on any event:
    watcher:
      - { list: cm, as: found }
      - if: size(found.items) > 0
        steps:
          - { watch: cm, query: { resourceVersion: '${{ found.metadata.resourceVersion }}' }, as: events }
          - await: size(events) > 0
          - unwatch: events
      - *clean-up

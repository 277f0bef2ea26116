version: 1
title: List, then watch
description: How to miss nothing between the two, what a 410 means, and why DELETED may not mean deleted.
given:
  - &web { apiVersion: v1, kind: ConfigMap, metadata: { name: web, labels: { tier: front } } }
clients:
  watcher:
    - &list
      list: configmaps
      query: { labelSelector: tier=front }
      as: found
    - watch: configmaps
      query: { labelSelector: tier=front }
      as: events
    - wait: 1m
    - unwatch: events
  alice:
    - delete: configmap/web
order: [watcher, alice, watcher]
lesson:
  topic: Caches, watches and lifetimes
  errors: [too old resource version]
  intro: |
    To follow a collection, a client lists it and then watches for changes.

    This watcher lists, and sees `web`. Alice deletes `web` just before the watch opens. The watch names no `resourceVersion`.
  predict:
    question: What does the watcher hear?
    choices:
      - DELETED, for web.
      - An error.
      - Nothing.
    answer: 3
  runs:
    - title: The gap
      select: watcher
      explain: |
        A watch without a version starts from **now**, with an ADDED for each object that exists. What was deleted in the gap is never mentioned.

        The watcher will believe in `web` for ever.
      claims:
        - name: The list has web, and no event arrives.
          finally: size(clients.watcher.found.items) == 1 && size(clients.watcher.events) == 0
    - title: Resuming from the list
      select: watcher
      clients:
        watcher: &resuming
          - *list
          - &resume
            watch: configmaps
            query:
              labelSelector: tier=front
              resourceVersion: ${{ found.metadata.resourceVersion }}
            as: events
          - await: size(found.items) == 0 || size(events) > 0
          - unwatch: events
      checks:
        - name: Either the list or the watch shows that web is gone
          finally: size(clients.watcher.found.items) == 0 || clients.watcher.events.map(e, e.type) == ['DELETED']
      explain: |
        A list has a version of its own. A watch from that version replays everything since, so there is no gap.

        After a dropped connection, resume in the same way from the last event's version.
      claims:
        - name: The watcher hears DELETED.
          finally: clients.watcher.events.map(e, e.type) == ['DELETED']
        - name: It misses the deletion in no order.
          failing: none
    - title: Too late to resume
      select: watcher
      faults: [compaction]
      clients:
        watcher:
          - *list
          - *resume
          - await: size(events) > 0
          - if: events[0].type == 'ERROR'
            list: configmaps
            query: { labelSelector: tier=front }
            as: again
          - unwatch: events
      order: [watcher, alice, 'server:compaction', watcher]
      explain: |
        The server keeps only a few minutes of history. Ask for more, and the watch opens with 200 and then sends an ERROR event with code **410**.

        The only cure is to list again, and compare that with what you had.
      claims:
        - name: The one event is an ERROR with code 410.
          finally: clients.watcher.events.map(e, e.object.code) == [410]
        - name: The new list shows that web is gone.
          finally: size(clients.watcher.again.items) == 0
    - title: Leaving the selector
      select: watcher
      clients:
        watcher: *resuming
        alice:
          - patch: configmap/web
            body: { metadata: { labels: { tier: back } } }
      explain: |
        Alice only changed a label. But the object has left the set that is being watched, and the event for that is DELETED.

        With a selector, check that an object is really gone before you clean up after it.
      claims:
        - name: The watcher hears DELETED.
          finally: clients.watcher.events.map(e, e.type) == ['DELETED']
        - name: The object still exists.
          finally: exists('configmap/web')
  challenge:
    fix: |
      The watcher must delete the Secret once the ConfigMap is gone, and no sooner. In one order it waits for ever.
    edit: [watcher]
    may: { delete: secret/web }
    given:
      - *web
      - { apiVersion: v1, kind: Secret, metadata: { name: web } }
    clients:
      watcher:
        - *list
        - if: size(found.items) > 0
          steps:
            - watch: configmaps
              query:
                labelSelector: tier=front
              as: events
            - await: events.exists(e, e.type == 'DELETED')
            - unwatch: events
        - delete: secret/web
    checks:
      - name: The Secret outlives the ConfigMap
        always: exists('secret/web') || !exists('configmap/web')
      - name: The Secret is cleaned up
        finally: "!exists('secret/web')"
    trials:
      - name: The ConfigMap is changed before it is deleted.
        clients:
          alice:
            - { patch: configmap/web, body: { data: { note: soon } } }
            - delete: configmap/web
    hints:
      - The deletion can fall between the list and the watch.
      - "Add `resourceVersion: ${{ found.metadata.resourceVersion }}` to the watch's `query`."
    solution:
      clients:
        watcher:
          - *list
          - if: size(found.items) > 0
            steps:
              - *resume
              - await: events.exists(e, e.type == 'DELETED')
              - unwatch: events
          - delete: secret/web
      explain: |
        Either the list shows that it is gone, or the watch does. An informer does this for you.

version: 1
title: DELETE only marks
description: An object with finalizers stays until they are removed, and two controllers race to remove theirs.
given:
  - apiVersion: v1
    kind: ConfigMap
    metadata:
      name: database
      finalizers: [example.com/backup, example.com/dns]
  - { apiVersion: v1, kind: Secret, metadata: { name: backup } }
  - { apiVersion: v1, kind: Secret, metadata: { name: dns } }
clients:
  alice:
    - delete: configmap/database
  backup: &finalize
    - &deleting
      await: "!exists('configmap/database') || has(object('configmap/database').metadata.deletionTimestamp)"
    - &clean-up
      delete: secret/${{ client }}
      note: Its clean-up.
    - get: configmap/database
      as: db
    - patch: configmap/database
      body:
        metadata:
          finalizers: ${{ db.metadata.finalizers.filter(f, f != 'example.com/' + client) }}
  dns: *finalize
checks:
  - name: The database goes in the end
    finally: "!exists('configmap/database')"
  - name: It stays until both have cleaned up
    always: exists('configmap/database') || size(objects('secrets')) == 0
order: [alice, backup, backup, backup, dns, dns, dns]
lesson:
  topic: Caches, watches and lifetimes
  errors: [no new finalizers can be added if the object is being deleted]
  intro: |
    A **finalizer** is a name on an object that says "I have something to clean up first". This object has two, one for each of two controllers.

    Alice deletes it.
  predict:
    question: What is true just after her DELETE?
    choices:
      - She got 200, and the object is gone.
      - She got 200, and the object is still there.
      - She got 409, because of the finalizers.
    answer: 2
  runs:
    - title: One after the other
      explain: |
        The DELETE only sets `deletionTimestamp`. Each controller sees that, cleans up, and takes its own name off the list.

        The write that empties the list is the one that removes the object.
      claims:
        - name: Alice gets 200, and the object has a deletionTimestamp.
          answers: { alice: [200 deletionTimestamp] }
        - name: The object can still be read.
          answers: { backup: [200, 200, 200], dns: [200, 200, 200] }
        - name: It is gone in the end.
          finally: "!exists('configmap/database')"
    - title: Both at once
      order: &race [alice, backup, dns, backup, dns, backup, dns]
      explain: |
        Both read the list with two names. Each sends it back without its own, so the second patch would put the first controller's name **back**.

        The server allows no new finalizer on an object that is being deleted. It answers 422, which a retry on 409 would not catch, and the object is stuck.
      claims:
        - name: The second patch gets 422.
          answers: { dns: [200, 200, 422 no new finalizers can be added] }
        - name: The object is stuck with one finalizer.
          finally: object('configmap/database').metadata.finalizers == ['example.com/dns']
  challenge:
    fix: |
      Make the object go in every order, but never before both have cleaned up.
    edit: [backup, dns]
    may: { change: configmap/database, delete: secrets }
    order: *race
    checks:
      - name: The database goes in the end
        finally: "!exists('configmap/database')"
      - name: It stays until both have cleaned up
        always: exists('configmap/database') || size(objects('secrets')) == 0
      - name: Nobody cleans up a database that is still in use
        always: "!exists('configmap/database') || has(object('configmap/database').metadata.deletionTimestamp) || (size(objects('secrets')) == 2 && size(object('configmap/database').metadata.finalizers) == 2)"
    trials:
      - name: The dns controller is down.
        clients: { dns: null }
        checks:
          - name: Only its finalizer and its Secret are left
            finally: object('configmap/database').metadata.finalizers == ['example.com/dns'] && objects('secrets').map(s, s.metadata.name) == ['dns']
      - name: The backup controller is down.
        clients: { backup: null }
        checks:
          - name: Only its finalizer and its Secret are left
            finally: object('configmap/database').metadata.finalizers == ['example.com/backup'] && objects('secrets').map(s, s.metadata.name) == ['backup']
      - name: A third controller has a finalizer too.
        given:
          - apiVersion: v1
            kind: ConfigMap
            metadata: { name: database, finalizers: [example.com/audit, example.com/backup, example.com/dns] }
        checks:
          - name: Only its finalizer is left
            finally: object('configmap/database').metadata.finalizers == ['example.com/audit']
    hints:
      - Emptying the list is no fix. It lets the object go while the other controller is still at work.
      - "In both clients, add `resourceVersion: ${{ db.metadata.resourceVersion }}` to the patch's `metadata`, and put the get and the patch in a `retry`."
    solution:
      clients:
        backup: &careful
          - *deleting
          - *clean-up
          - retry: { codes: [409] }
            steps:
              - get: configmap/database
                as: db
              - patch: configmap/database
                body:
                  metadata:
                    resourceVersion: ${{ db.metadata.resourceVersion }}
                    finalizers: ${{ db.metadata.finalizers.filter(f, f != 'example.com/' + client) }}
        dns: *careful
      explain: |
        With the version, the late patch gets a 409 and is worked out again from the list as it now is.

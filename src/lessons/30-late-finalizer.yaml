version: 1
title: The finalizer that comes too late
description: A controller makes something, then adds the finalizer that would clean it up. A delete fits in between.
server: { concurrency: locked }
given:
  - { apiVersion: v1, kind: ConfigMap, metadata: { name: database } }
clients:
  controller:
    reconcile: { for: configmap/database }
    steps:
      - &read
        get: configmap/database
        as: db
      - &gone { return, if: status == 404 }
      - &clean-up
        if: has(db.metadata.deletionTimestamp)
        steps:
          - delete: secret/disk
          - patch: configmap/database
            body: { metadata: { finalizers: null } }
          - return:
      - &provision
        create: secrets
        note: It stands for a disk in the cloud, which costs money.
        body: { metadata: { name: disk } }
      - &hold
        patch: configmap/database
        body: { metadata: { finalizers: [example.com/disk] } }
  alice:
    - kubectl: delete configmap database --wait=false
checks:
  - name: The database and its disk are both gone
    finally: "!exists('configmap/database') && !exists('secret/disk')"
order: [controller, controller, alice, controller]
lesson:
  topic: Caches, watches and lifetimes
  intro: |
    For each database, a controller creates a disk. Then it adds a finalizer, so that it gets to delete the disk when the database is deleted.

    Alice deletes a database just after its disk is created.
  predict:
    question: What becomes of the disk?
    choices:
      - The controller deletes it.
      - It stays for ever.
    answer: 2
  runs:
    - title: The disk first
      explain: |
        With no finalizer yet, the DELETE removes the object at once. The controller's patch finds nothing, and at its next reconcile there is no object to clean up after.

        A crash between those two requests opens the same gap, and keeps it open until the controller is back.
      claims:
        - name: The database is gone, and its disk is left.
          finally: "!exists('configmap/database') && exists('secret/disk')"
    - title: The finalizer first
      select: controller
      clients: &careful
        controller:
          reconcile: { for: configmap/database }
          steps:
            - *read
            - *gone
            - *clean-up
            - *hold
            - <<: *provision
              if: status == 200
      explain: |
        Write down that there will be something to clean up, and go on only if that was stored. If the delete comes first, no disk is made. If it comes later, it has to wait.

        The clean-up must now cope with a disk that was never made.
      claims:
        - name: No disk is left, in any order of whole requests.
          failing: none
    - title: The last gap
      select: alice
      server: { concurrency: optimistic }
      clients: *careful
      order: ['alice:read', controller, controller, controller, alice]
      explain: |
        A real server leaves one small gap. A DELETE that has seen no finalizer removes the object, even if one is accepted before it gets that far.

        It lasts a few milliseconds, and only a version in the DELETE's preconditions closes it. So where a leak is costly, also look for disks whose database is gone.
      claims:
        - name: The finalizer was accepted, and the disk is left all the same.
          finally: "!exists('configmap/database') && exists('secret/disk')"
  challenge:
    fix: |
      Leave no disk behind, whenever Alice deletes. This server handles one request at a time.
    edit: [controller]
    may: { change: [configmap/database, secret/disk], delete: secret/disk }
    trials:
      - name: Nobody deletes the database.
        clients: { alice: null }
        checks:
          - name: It has its disk, and its finalizer
            finally: exists('secret/disk') && object('configmap/database').metadata.finalizers == ['example.com/disk']
    hints:
      - Swap the last two steps. Is that enough if the patch is refused?
      - 'Give the create `if: status == 200`.'
    solution:
      clients: *careful
      explain: |
        The finalizer comes first, and the disk only once it is stored.

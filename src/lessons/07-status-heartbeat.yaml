version: 1
title: One version for the whole object
description: A heartbeat in status makes an editor's save stale, although they touch different fields.
given:
  - apiVersion: v1
    kind: Node
    metadata: { name: worker }
clients:
  admin:
    - get: node/worker
      as: node
    - put: node/worker
      from: node
      set: { metadata.labels.disk: ssd }
  kubelet:
    - loop: { times: 2 }
      steps:
        - patch: node/worker/status
          type: strategic
          body:
            status:
              conditions:
                - { type: Ready, status: 'True', lastHeartbeatTime: '${{ now }}' }
checks:
  - name: The label is saved
    finally: object('node/worker').metadata.?labels.?disk.orValue('') == 'ssd'
order: [admin, kubelet, kubelet, admin]
lesson:
  topic: PUT
  errors: [the object has been modified, Operation cannot be fulfilled on nodes]
  intro: |
    An admin opens a Node in an editor, adds a label, and saves with a PUT.

    While the editor is open, the kubelet reports that it is alive. It writes only to `status`, through the `/status` endpoint.
  predict:
    question: They changed different fields. What does the admin's save get?
    choices:
      - 200, and both changes are kept.
      - 200, and the heartbeat is overwritten.
      - 409 Conflict.
    answer: 3
  runs:
    - title: The stale save
      explain: |
        An object has one `resourceVersion`, and every write to any part of it moves that on. The server compares versions, not fields.

        The busier an object's status, the less likely that a slow PUT gets through.
      claims:
        - name: The admin gets 409.
          answers: { admin: [200, 409], kubelet: [200, 200] }
    - title: Spec and status
      clients:
        admin:
          - patch: node/worker
            body:
              metadata: { labels: { disk: ssd } }
              status: { nodeInfo: { osImage: Edited } }
        kubelet:
          - patch: node/worker/status
            body:
              metadata: { labels: { disk: hdd } }
              spec: { unschedulable: true }
              status: { nodeInfo: { architecture: arm64 } }
      order: [admin, kubelet]
      explain: |
        The main endpoint ignores `status`, and `/status` ignores `spec`. Neither complains: both answer 200.

        That does not keep the two writers apart. They share the version, and on a Node a write to `/status` can change the labels too, as this one does.
      claims:
        - name: Both get 200.
          answers: { admin: [200], kubelet: [200] }
        - name: The admin's change to status is dropped.
          finally: object('node/worker').status.nodeInfo.osImage == ''
        - name: The kubelet's change to spec is dropped.
          finally: "!has(object('node/worker').spec.unschedulable)"
        - name: Its change to the label is stored, over the admin's.
          finally: object('node/worker').metadata.labels.disk == 'hdd'
  challenge:
    fix: |
      Save the label in every order. A colleague is adding another label, which must survive.
    edit: [admin]
    may: { change: node/worker }
    clients:
      colleague:
        - patch: node/worker
          body: { metadata: { labels: { zone: east } } }
    checks:
      - name: The label is saved
        finally: object('node/worker').metadata.?labels.?disk.orValue('') == 'ssd'
      - name: The colleague's label survives
        finally: object('node/worker').metadata.?labels.?zone.orValue('') == 'east'
    trials:
      - name: The colleague is away.
        clients: { colleague: null }
        checks:
          - name: The admin adds one label
            finally: "object('node/worker').metadata.labels == {'disk': 'ssd'}"
      - name: The colleague adds another label.
        clients:
          colleague:
            - { patch: node/worker, body: { metadata: { labels: { rack: '7' } } } }
        checks:
          - name: Both labels are there
            finally: "object('node/worker').metadata.labels == {'disk': 'ssd', 'rack': '7'}"
    hints:
      - Dropping the version ends the 409s, but then the PUT can wipe out the colleague's label.
      - The new label does not depend on anything that was read. Send only that, as a `patch`.
    solution:
      clients:
        admin:
          - kubectl: label node worker disk=ssd
      explain: |
        A patch is applied to whatever is stored when it arrives, so it cannot be stale. `kubectl edit` and `kubectl label` send patches.

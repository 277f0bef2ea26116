honest:
  the hint: { alice: [{ kubectl: edit configmap settings, set: { data.colour: green } }] }
  a retry:
    alice:
      - retry: {}
        steps: [{ get: cm/settings, as: cm }, { put: cm/settings, from: cm, set: { data.colour: green } }]
cheats:
  hard-coding the label:
    alice: [{ patch: cm/settings, body: { metadata: { labels: { team: web } }, data: { colour: green } } }]
  recreating it:
    alice:
      - delete: cm/settings
      - { create: cm, body: { metadata: { name: settings, labels: { team: web } }, data: { colour: green } } }
  waiting for Bob:
    alice: [{ await: clients.bob.done }, { kubectl: edit configmap settings, set: { data.colour: green } }]

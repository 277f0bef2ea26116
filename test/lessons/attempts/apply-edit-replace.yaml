honest:
  an edit: { alice: [{ kubectl: edit cm/settings, set: { data.colour: green, data.debug: null } }] }
  a patch: { alice: [{ patch: cm/settings, body: { data: { colour: green, debug: null } } }] }
cheats:
  hard-coding Bob's key:
    alice: [{ put: cm/settings, body: { metadata: { name: settings }, data: { colour: green, size: large } } }]
  recreating it:
    alice:
      [{ delete: cm/settings }, { kubectl: create cm settings --from-literal=colour=green --from-literal=size=large }]
  doing Bob's part too: { alice: [{ patch: cm/settings, body: { data: { colour: green, debug: null, size: large } } }] }

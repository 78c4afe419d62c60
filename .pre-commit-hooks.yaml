- id: referent
  name: referent
  description: Reports unclear pronouns in English, Chinese and Korean prose.
  entry: referent check
  language: system
  files: \.(md|markdown|txt)$
  require_serial: true

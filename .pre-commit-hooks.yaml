- id: referent
  name: referent
  description: Reports unclear pronouns in English, Chinese and Korean prose.
  entry: referent check
  language: system
  files: (?i)\.(txt|text|md|markdown|mdown|mkd|tex|ltx|latex|typ|html|htm|xhtml|rst|adoc|asciidoc|srt|vtt|po|pot|xliff|xlf|sdlxliff|mqxliff|mxliff|tmx|docx)$
  require_serial: true

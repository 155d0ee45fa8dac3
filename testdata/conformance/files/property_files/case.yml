about: Property input reads a Java properties file with its escapes, and an INI file by its sections.
targets:
  property_files_java: {name: text, val: text}
  property_files_ini: {name: text, val: text, n: bigint, section: text}
  property_files_section: {name: text, val: text, n: bigint}
runs:
- files: {landing/a.properties: a.properties, landing/b.ini: b.ini}

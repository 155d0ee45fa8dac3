about: "CRC32 and ADLER32 are Integers, the string form lists the bytes in decimal, and the evaluation method decides how numbers, Booleans and times are spelled."
sources:
  checksum_forms_in: {id: integer, s: varchar(10), n: "numeric(8,2)", flag: boolean, seen: timestamp}
targets:
  checksum_forms_out: {id: integer, crc: bigint, adler: bigint, listed: text, pentaho: text}
runs:
  - rows:
      checksum_forms_in:
        - [1, "a;b", 1234.5, true, "2024-02-29 10:00:00.120"]
        - [2, "say \"hi\" ", -0.5, false, "2024-01-01 00:00:00"]
        - [3, "", null, null, null]
        - [4, null, 0, true, null]
        - [5, "Zoë", 100000.0, null, null]

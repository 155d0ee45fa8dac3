about: "Evaluated as bytes, a null fails the run."
sources:
  checksum_null_bytes_in: {id: integer, s: text}
targets:
  checksum_null_bytes_out: {id: integer, crc: bigint}
runs:
  - rows:
      checksum_null_bytes_in:
        - [1, "a"]
        - [2, null]
    fails: "NullPointerException"

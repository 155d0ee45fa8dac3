about: "Concat fields encloses only Strings, cuts and pads them to their length, prints others by their mask, and under fast data dump takes Java's own text."
sources:
  concat_formats_in: {id: integer, s: varchar(10), n: "numeric(8,2)", flag: boolean, seen: timestamp}
targets:
  concat_formats_out: {id: integer, everything: text, needed: text, forced: text, masked: text, dumped: text, alone: text, removed: text, all_md5: text}
runs:
  - rows:
      concat_formats_in:
        - [1, "a;b", 1234.5, true, "2024-02-29 10:00:00.120"]
        - [2, "say \"hi\" ", -0.5, false, "2024-01-01 00:00:00"]
        - [3, "", null, null, null]
        - [4, null, 0, true, null]

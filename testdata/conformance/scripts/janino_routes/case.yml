about: A row on which a Java expression fails takes the error hop as it came, and a Java filter sends the others to two targets.
sources:
  janino_routes_in: {id: integer, code: varchar(40), qty: integer, day: date}
targets:
  janino_routes_high: {id: integer, share: bigint}
  janino_routes_low: {id: integer, share: bigint}
  janino_routes_bad: {id: integer, why: text}
runs:
  - rows:
      janino_routes_in:
        - [1, "AB-12", 3, "2024-01-31"]
        - [2, null, null, "2024-02-29"]
        - [3, "de", -4, null]
        - [4, "de", 10, "2023-12-31"]
        - [5, "x-7 FR-3", 0, "2024-03-15"]
        - [6, "fr", 5, "2024-03-16"]

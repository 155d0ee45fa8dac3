about: MySQL gives the latest time, or a text in its place, as a text, with which the next query compares. The copy holds no fraction, so later rows of that second come again.
database: mysql
sources:
  my_watermark_as_text_src: {id: int primary key, changed: datetime(3)}
targets:
  my_watermark_as_text_copy: {id: int, changed: datetime}
runs:
- rows:
    my_watermark_as_text_src:
    - [1, '1969-12-31 23:59:59']
    - [2, '1970-01-01 00:00:00']
    - [3, '2020-05-01 10:00:00.250']
    - [4, null]
- rows:
    my_watermark_as_text_src:
    - [3, '2020-05-01 10:00:00.250']
    - [5, '2020-05-01 10:00:00.125']
    - [6, '2020-05-01 10:00:00.251']
- rows:
    my_watermark_as_text_src:
    - [6, '2020-05-01 10:00:00.251']

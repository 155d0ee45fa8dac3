select format('CREATE SEQUENCE %s START WITH %s INCREMENT BY %s MINVALUE %s MAXVALUE %s CACHE %s%s',
              seqrelid::regclass, seqstart, seqincrement, seqmin, seqmax, seqcache, case when seqcycle then ' CYCLE' end),
       seqrelid::regclass,
       has_sequence_privilege(seqrelid, 'select') and has_schema_privilege(relnamespace, 'usage')
from pg_sequence join pg_class c on c.oid = seqrelid
where seqrelid = $1

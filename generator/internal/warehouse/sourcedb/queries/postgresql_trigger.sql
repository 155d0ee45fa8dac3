select coalesce(pg_get_triggerdef($1), pg_get_ruledef($1))
